"""A real `kibitz serve` on loopback, and a client for its routes."""

import itertools
import json
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2
import uvicorn
from websockets.sync.client import connect

from kibitz.tables.store import Store
from kibitz.web.app import create_app
from kibitz.web.hosting import Hosting
from kibitz.web.server import configure

PLUGIN = Path(__file__).parent.parent / "plugin"
ACTION_IDS = itertools.count()


KILLED_WHILE_SPAWNING = re.compile(
    r"Traceback .*\n(?:  .*\n)+?.*pickle.load\(from_parent\)\n(?:  .*\n)*EOFError.*\n"
)
"""What Python itself prints in a worker whose server got kill -9 before it had sent it anything."""


def environment():
    """For a subprocess that is to see the test plugin too."""
    paths = [os.environ.get("PYTHONPATH"), str(PLUGIN)]
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def eventually(condition, seconds=60):
    """The first truthy value of `condition()`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@contextmanager
def site(database, hosting=None):
    """A client of the site on a thread of this process, where a test can patch the rules."""
    hosting = hosting or Hosting(training_minutes=0)
    server = uvicorn.Server(configure(create_app(Store(str(database)), hosting)))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with httpx2.Client(base_url=url, timeout=60, trust_env=False, verify=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


class Socket:
    """A table's WebSocket, in JSON."""

    def __init__(self, table, **how):
        url = f"ws://127.0.0.1:{table.client.base_url.port}{table.path}/socket"
        self.opening = connect(url, proxy=None, **how)

    def __enter__(self):
        self.raw = self.opening.__enter__()
        return self

    def __exit__(self, *details):
        self.opening.__exit__(*details)

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def receive(self):
        return json.loads(self.raw.recv(60))


class Server:
    """`database` is a file, beside which the log is kept. `url` names another database to use."""

    def __init__(
        self, database, command=(sys.executable, "-m", "kibitz"), env=None, flags=(), url=None
    ):
        self.database = Path(database)
        self.flags = ["--db", url or self.database, *flags]
        self.errors = self.database.with_suffix(".log")
        self.command, self.env, self.port = command, env or environment(), 0
        self.start()
        self.client = httpx2.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)

    def start(self):
        """Start, on the same port as before if there was a before."""
        flags = ["serve", "--port", str(self.port), *self.flags]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self.command, *flags],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=self.env,
                cwd=self.database.parent,
            )
        printed = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert printed, self.errors.read_text()
        self.url, self.port = printed[0], int(printed[1])

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.close()

    def close(self):
        self.client.close()
        self.kill()
        logged = KILLED_WHILE_SPAWNING.sub("", self.errors.read_text())
        assert "Traceback" not in logged, logged


class Table:
    """A table through its routes. `who` is a seat's number, a token, or None for a spectator."""

    def __init__(self, client, game, seats=("human", "human"), options=None, **more):
        made = client.post(
            "/api/tables", json={"game": game, "seats": seats, "options": options, **more}
        )
        assert made.status_code == 200, made.text
        self.client, self.id, self.host = client, made.json()["id"], made.json()["host"]
        self.tokens = [seat and seat["token"] for seat in made.json()["seats"]]
        self.join_link = made.json()["join"]
        self.path = f"/api/tables/{self.id}"

    def headers(self, who):
        token = self.tokens[who] if isinstance(who, int) else who
        return {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, route="", who=None):
        return self.client.get(self.path + route, headers=self.headers(who))

    def post(self, route, who=None, body=None):
        return self.client.post(self.path + route, headers=self.headers(who), json=body)

    def look(self, who=None):
        return self.get("", who).raise_for_status().json()

    def actions(self, seat):
        return self.get("/actions", seat).raise_for_status().json()

    def try_act(self, who, action, action_id=None):
        return self.post(
            "/actions", who, {"id": action_id or f"a{next(ACTION_IDS)}", "action": action}
        )

    def act(self, seat, action, action_id=None):
        answer = self.try_act(seat, action, action_id)
        assert answer.status_code == 200, answer.text
        return answer.json()["seq"]

    def link(self, seat):
        """The page's address, with the seat's token."""
        return f"/t/{self.id}#device={self.tokens[seat]}"
