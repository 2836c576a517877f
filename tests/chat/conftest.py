import socket

import pytest


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Should a test forget to redirect the client, it fails before anything is looked up."""
    resolve = socket.getaddrinfo

    def getaddrinfo(host, *args, **kwargs):
        assert host in ("127.0.0.1", "localhost"), f"a test tried to reach {host}"
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
