"""Debian's Firefox and WebKitGTK. Playwright drives only its own builds of those, so this speaks
the standard protocols: WebDriver BiDi to the one, and WebDriver to the other."""

import json
import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
from websockets.sync.client import connect

from support.server import eventually


@contextmanager
def running(command, home, **more):
    env = os.environ | {"HOME": str(home), **more}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Firefox:
    def __init__(self, line):
        self.line = line
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        self.line.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.line.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def value_of(self, script):
        expression, target = f"JSON.stringify({script})", {"context": self.tab}
        done = self.ask("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def act(self, actions):
        self.ask("input.performActions", context=self.tab, actions=actions)


class WebKit:
    def __init__(self, client):
        self.client, self.session = client, "/session"
        [binary] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        self.session += "/" + self.ask("", capabilities={"alwaysMatch": options})["sessionId"]
        self.ask("/window/rect", width=1280, height=900)

    def ask(self, route, **body):
        answer = self.client.post(self.session + route, json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()["value"]

    def open(self, url):
        self.ask("/url", url=url)

    def value_of(self, script):
        return self.ask("/execute/sync", script=f"return {script}", args=[])

    def act(self, actions):
        self.ask("/actions", actions=actions)


@contextmanager
def firefox(home):
    command = ["firefox-esr", "--headless", "--remote-debugging-port=0", "--profile", str(home)]
    with running(command, home, MOZ_HEADLESS_WIDTH="1280", MOZ_HEADLESS_HEIGHT="900"):
        address = eventually(lambda: re.search(r"ws://127\S+", (home / "log").read_text()))[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as line:
            yield Firefox(line)


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", f"--port={port}"]
    client = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)

    def answers():
        with suppress(httpx2.TransportError):
            return client.get("/status")

    with running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1"), client:
        eventually(answers)
        yield WebKit(client)


def press(browser, text):
    """With the mouse, once such a button can be seen."""
    place = f"""(() => {{
        const buttons = [...document.querySelectorAll("button")];
        const found = buttons.find((b) => b.textContent === {json.dumps(text)} && b.offsetWidth);
        found?.scrollIntoView({{ block: "nearest" }});
        const box = found?.getBoundingClientRect();
        return box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : null;
    }})()"""
    x, y = eventually(lambda: browser.value_of(place))
    presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    moves = [{"type": "pointerMove", "x": x, "y": y}, *presses]
    browser.act([{"type": "pointer", "id": "mouse", "actions": moves}])
