"""The manual's own nginx configuration, on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from websockets.sync.client import connect

from kibitz.web.limits import Limits
from support.hosting import NEW_TABLE, over_limit
from support.server import Server, Table, eventually

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include kibitz.conf;
}
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=kibitz -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, server):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Install nginx."
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    [written] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "http://127.0.0.1:8000": server.url,
    }.items():
        assert theirs in written
        written = written.replace(theirs, ours)
    (folder / "kibitz.conf").write_text(written)
    (folder / "nginx.conf").write_text(AROUND)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def test_the_site_works_behind_the_manuals_nginx(tmp_path):
    port = free_port()
    url, name = f"https://127.0.0.1:{port}", "games.example.org"
    origin = f"https://{name}"
    flags = re.search(r"^kibitz serve (--public-url .*)$", MANUAL.read_text("utf-8"), re.MULTILINE)
    flags = [*flags[1].split(), "--limit", "tables_per_hour=1"]

    def visitor(address):
        transport = httpx2.HTTPTransport(verify=tls, local_address=address)
        headers = {"Host": name, "Origin": origin}
        return httpx2.Client(
            base_url=url, transport=transport, headers=headers, timeout=60, trust_env=False
        )

    with (
        Server(tmp_path / "kibitz.db", flags=flags) as server,
        nginx(tmp_path, port, server) as tls,
        visitor("127.0.0.2") as one,
        visitor("127.0.0.3") as other,
    ):
        page = one.get("/").raise_for_status()
        assert {"content-security-policy", "strict-transport-security"} <= page.headers.keys()
        assert one.get("/api/site").json()["public_url"] == origin
        assert one.get("/", headers={"Host": "other.example"}).json()["code"] == "bad_host"

        table = Table(one, "connect_four")
        disguise = {"X-Forwarded-For": "192.0.2.1"}
        assert over_limit(one.post("/api/tables", json=NEW_TABLE, headers=disguise))
        Table(other, "connect_four")

        address = f"wss://127.0.0.1:{port}{table.path}/socket"
        with connect(address, ssl=tls, origin=origin, proxy=None) as wss:
            wss.send(json.dumps({"token": table.tokens[0]}))
            assert json.loads(wss.recv(60))["seat"] == 0
            wss.send(json.dumps({"id": "a", "action": {"column": 4}}))
            assert {json.loads(wss.recv(60))["type"] for _ in range(2)} == {"ack", "update"}

        largest = bytes(Limits().upload_bytes)
        assert "code" in one.post("/api/imports", content=largest).json()  # Kibitz's answer
        too_large = one.post("/api/imports", content=largest + b" ")
        assert (too_large.status_code, "nginx" in too_large.text) == (413, True)

        assert one.get("/health").json() == {"status": "ok"}
        as_if_local = {"Host": "localhost", "Origin": "https://localhost"}
        assert one.get("/metrics", headers=as_if_local).json()["code"] == "metrics_closed"
        assert server.client.get("/metrics").status_code == 200
