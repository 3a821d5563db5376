apiVersion: apps/v1
kind: Deployment
metadata:
  name: relay
spec:
  # No `replicas`: the autoscaler owns it, and an apply must not reset it.
  strategy:
    rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 }
  # The pause before SIGTERM and the drain, so that one batch of relays empties at a time.
  minReadySeconds: 25
  selector:
    matchLabels: { app.kubernetes.io/name: parlor-relay }
  template:
    metadata:
      labels: { app.kubernetes.io/name: parlor-relay }
    spec:
      # The pause before SIGTERM, PARLOR_DRAIN_SECONDS, and time to spare.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: parlor-relay }
          matchLabelKeys: [pod-template-hash]
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: parlor-relay }
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: relay
          image: parlor-relay:2.0.0
          args: [relay]
          envFrom:
            - configMapRef: { name: relay }
            # For PARLOR_PUSH_KEY. Without it, the relays make a key and keep it in Redis.
            - secretRef: { name: push, optional: true }
          env:
            - name: PARLOR_REDIS_URL
              valueFrom:
                secretKeyRef: { name: redis, key: url }
          ports:
            - { name: http, containerPort: 8000 }
            - { name: metrics, containerPort: 9464 }
          # A relay is one thread, so it needs no CPU limit, and throttling would delay every move.
          # The requests are sized for 10,000 players, and the limit for the default 20,000 sockets.
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 512Mi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          # Never asks Redis.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          # Fails until Redis has first been reached, and in the drain; not in a later outage.
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Proxies need a moment to hear that the pod is going.
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: relay
  # Each player is a connection and a request, of which Contour's Envoy allows 1,024 by default.
  annotations:
    projectcontour.io/max-connections: "1000000"
    projectcontour.io/max-requests: "1000000"
    projectcontour.io/max-pending-requests: "20000"
spec:
  selector: { app.kubernetes.io/name: parlor-relay }
  ports:
    - { name: http, port: 8000, targetPort: http }
