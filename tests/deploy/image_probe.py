"""Runs inside an image, as its user: starts the image's command, uses the server, and stops it.

scripts/check-images feeds this to the image's Python.
"""

import importlib.util
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import connect

from parlor_protocol import frames, from_client, from_relay


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def get(port, path):
    server = HTTPConnection("127.0.0.1", port, timeout=30)
    server.request("GET", path)
    response = server.getresponse()
    assert response.status == 200, f"{path}: {response.status}"
    return response.read()


def wait_until_ready(server, port):
    for _ in range(600):
        assert server.poll() is None, "the server exited"
        try:
            return get(port, "/readyz")
        except ConnectionError:
            time.sleep(0.1)
    raise AssertionError("the server never listened")


def use_relay(port):
    def enter(member, intent):
        member.send(from_client.encode(from_client.Hello(secrets.token_hex(16), 1, 1, intent)))
        assert isinstance(from_relay.decode(member.recv(30)), from_relay.Roster)

    url = f"ws://127.0.0.1:{port}/ws"
    with connect(url, proxy=None) as host, connect(url, proxy=None) as guest:
        enter(host, from_client.Create("blue fox", "chess", secrets.token_hex(16), None))
        enter(guest, from_client.Join("blue fox"))
        guest.send(frames.pack(frames.EVERYONE, b"e4"))
        while isinstance(frame := host.recv(30), str):
            pass
        assert frames.unpack(frame)[1] == b"e4"
    with connect(url, proxy=None) as owner:
        enter(owner, from_client.Rebuild(None, "chess", secrets.token_hex(16), shared=True))
        owner.send(from_client.encode(from_client.Post(b"e5", 1)))
        assert from_relay.decode(owner.recv(30)) == from_relay.Posted(1, kept=True)
    assert Path("/data/mailboxes.sqlite").exists()


def use_web(port):
    assets = set(re.findall(r"assets/[0-9a-f]{16}/[\w.-]+", get(port, "/").decode()))
    files = {Path(asset).suffix: get(port, f"/{asset}") for asset in assets}
    assert files[".wasm"].startswith(b"\0asm")
    assert files[".apk"].startswith(b"PK")


def written_since(moment):
    folders = ("/home", "/opt", "/srv", "/tmp", "/usr", "/var")
    paths = (path for folder in folders for path in Path(folder).rglob("*"))
    return [path for path in paths if path.lstat().st_mtime >= moment]


def main(command):
    assert os.getuid() == 10001
    for tool in ("pip", "pygbag", "brotli"):
        assert not importlib.util.find_spec(tool), f"{tool} is in the image"
    port, metrics_port, started = free_port(), free_port(), time.time()
    # The container shares the machine's network.
    ports = {"PARLOR_PORT": str(port), "PARLOR_METRICS_PORT": str(metrics_port)}
    server = subprocess.Popen(command, env=os.environ | ports | {"PARLOR_HOST": "127.0.0.1"})
    try:
        wait_until_ready(server, port)
        {"relay": use_relay, "web": use_web}[command[-1]](port)
        assert b"parlor_build_info" in get(metrics_port, "/metrics")
        server.terminate()
        assert server.wait(30) == 0
    finally:
        server.kill()
    assert not written_since(started), written_since(started)
    print(f"ok: `{' '.join(command)}` served as user {os.getuid()}, wrote only data, and stopped")


if __name__ == "__main__":
    main(sys.argv[1:])
