# `docker compose up` gives the game on port 8000 and Grafana on 127.0.0.1:3000.
# docs/deploying.md lists the settings.
name: parlor

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # It rotates, which the default does not.

x-checked: &checked
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 60s

x-parlor: &parlor
  <<: *confined
  healthcheck:
    <<: *checked
    test:
      - CMD
      - python
      - -c
      - |
        import http.client, os
        server = http.client.HTTPConnection("127.0.0.1", int(os.environ["PARLOR_PORT"]))
        server.request("GET", "/readyz")
        assert server.getresponse().status == 200

services:
  proxy:
    <<: *confined
    image: caddy:2.11.4-alpine
    extends:
      file: deploy/proxy/ports.yaml
      service: http${GAME_DOMAIN:+s}
    # The image's binary carries this capability, and cannot be started without it.
    cap_add: [NET_BIND_SERVICE]
    environment:
      SITE_ADDRESS: ${GAME_DOMAIN:-:8000}
    volumes:
      - ./deploy/proxy:/etc/caddy:ro
      - certificates:/data
    networks: [clients, default]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8001/healthz"]
    depends_on:
      relay: { condition: service_healthy }
      web: { condition: service_healthy }

  relay:
    <<: *parlor
    build:
      context: .
      dockerfile: deploy/docker/relay.Dockerfile
    deploy:
      replicas: 2
    env_file:
      - { path: .env, required: false }
    environment:
      # What the other services count on, whatever .env says.
      PARLOR_HOST: 0.0.0.0
      PARLOR_PORT: 8000
      PARLOR_METRICS_PORT: 9464
      PARLOR_REDIS_URL: redis://${GAME_REDIS:-redis}:6379
      # Docker chooses the proxy's address. No relay is published, so no stranger has one of these.
      PARLOR_TRUSTED_PROXIES: &proxies 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    stop_grace_period: 30s
    networks:
      default: { aliases: [relay-replicas] }
    depends_on:
      redis: { condition: service_healthy }

  web:
    <<: *parlor
    build:
      context: .
      dockerfile: deploy/docker/web.Dockerfile
      args:
        PARLOR_RUNTIME: ${PARLOR_RUNTIME:-source}
    environment:
      PARLOR_TRUSTED_PROXIES: *proxies
    networks:
      default: { aliases: [web-replicas] }

  redis: &redis
    <<: *confined
    image: redis:8.8.2-alpine
    user: redis
    # The disk is for mailboxes. The relays put back any room that Redis forgets.
    command:
      [redis-server, --save, "", --appendonly, "yes", --maxmemory, "${GAME_REDIS_MEMORY:-2gb}"]
    volumes: ["redis:/data"]
    healthcheck:
      <<: *checked
      test: [CMD, redis-cli, -e, ping]

  # The profile `cluster`: three shards, and a loop that joins them up.
  shard-1: &shard
    <<: *redis
    profiles: [cluster]
    command:
      [
        redis-server, --save, "", --appendonly, "yes", --maxmemory, "${GAME_REDIS_MEMORY:-2gb}",
        --cluster-enabled, "yes", --cluster-require-full-coverage, "no",
        # By default a failure goes unnoticed for 15 s.
        --cluster-node-timeout, "2000",
      ]
    volumes: ["shard-1:/data"]
    networks:
      default: { aliases: [cluster] }
  shard-2: { <<: *shard, volumes: ["shard-2:/data"] }
  shard-3: { <<: *shard, volumes: ["shard-3:/data"] }
  join-shards:
    <<: *redis
    profiles: [cluster]
    init: true
    command: [sh, /etc/join-shards.sh, shard-1, shard-2, shard-3]
    environment:
      GAME_REDIS: ${GAME_REDIS:-redis}
    volumes: ["./deploy/redis/join-shards.sh:/etc/join-shards.sh:ro"]
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, "redis-cli -h shard-1 cluster info | grep -q slots_ok:16384"]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.13.1
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *confined
    image: grafana/grafana:13.1.0
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./deploy/grafana/grafana.ini:/etc/grafana/grafana.ini:ro
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]
    depends_on:
      prometheus: { condition: service_healthy }

networks:
  # The published ports lead here. On a network without IPv6, Docker passes IPv6 connections on
  # from one address of its own, and all those players would share that address's limits.
  clients:
    enable_ipv6: ${GAME_IPV6:-true}

volumes:
  certificates:
  grafana:
  metrics:
  redis:
  shard-1:
  shard-2:
  shard-3:
