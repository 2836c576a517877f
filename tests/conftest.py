import itertools
import os
import random
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from support.server import Server, site

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)
TESTS = itertools.count()
os.environ["KIBITZ_TRAINING_MINUTES"] = "0"  # a server trains only where a test asks for that
os.environ["KIBITZ_COMPILE"] = "0"  # nor does a long run start a compiler
os.environ["KIBITZ_CACHE"] = os.devnull  # for servers that outlast a test: it holds nothing


@pytest.fixture(autouse=True)
def seeded_tables(request, monkeypatch):
    """The tables that a test makes in this process roll the same dice on every run."""
    seeds = random.Random(request.node.name)
    monkeypatch.setattr("kibitz.tables.steps.new_seed", lambda: seeds.randbytes(32).hex())


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    """No test finds an expert that it has not made, or leaves one in the user's cache."""
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path_factory.getbasetemp() / f"cache{next(TESTS)}"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """The site in this process, on a real database."""
    with site(tmp_path_factory.mktemp("site") / "kibitz.db") as client:
        yield client


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "kibitz.db") as server:
        yield server


@pytest.fixture
def server(request, tmp_path):
    """The site in a process of its own. Browser tests share one: each brings its own tables."""
    if "new_page" not in request.fixturenames:
        with Server(tmp_path / "kibitz.db") as server:
            yield server
        return
    server = request.getfixturevalue("shared_server")
    logged = len(server.errors.read_text())
    yield server
    if server.process.poll() is not None:
        server.start()
    assert "Traceback" not in server.errors.read_text()[logged:]


@pytest.fixture(scope="module")
def browser(request):
    """One a module: while Playwright runs, no other event loop can start on this thread."""
    # The headless shell builds no window around a page, which halves the cost of opening one.
    usual = shutil.which("chromium-headless-shell") or "chromium"
    chromium = shutil.which(os.environ.get("CHROMIUM", getattr(request, "param", usual)))
    assert chromium, "Install Chromium, or name it in $CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser context of its own. Any error in its console fails the test.

    A test that cuts the connection or provokes a refusal says what to `expect_errors` with.
    Other keywords, such as `locale`, are for the context.
    """
    contexts, errors = [], []

    def new_page(path="/", phone=False, motion=False, expect_errors=(), **more):
        context = browser.new_context(
            base_url=server.url,
            viewport={"width": 390, "height": 844} if phone else {"width": 1440, "height": 900},
            has_touch=phone,
            is_mobile=phone,
            reduced_motion="no-preference" if motion else "reduce",
            **more,
        )
        contexts.append(context)
        page = context.new_page()

        def note(message):
            if message.type == "error" and not any(text in message.text for text in expect_errors):
                errors.append(message.text)

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        page.goto(path)
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []
