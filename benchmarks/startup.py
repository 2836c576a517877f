"""How long a person waits: for a calculator, and for a table's page."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import KIBITZ, Row, interleaved, site
from kibitz import jsons
from kibitz.library import calculators, game_ids, open_game

ROUNDS = 7
READY = "main.table[aria-busy=false]"


def calculate(name: str, example: object, _: int) -> float:
    """Seconds for ``kibitz calc`` to start, answer and end."""
    began = perf_counter()
    command = [*KIBITZ, "calc", name, "--jsonl"]
    subprocess.run(command, input=jsons.dumps(example), capture_output=True, check=True)
    return perf_counter() - began


def calculate_for_people(_: int) -> float:
    """The same with flags, which prints tables."""
    began = perf_counter()
    command = [*KIBITZ, "calc", "tactics.damage", "--min=3", "--max=9", "--defence=20"]
    subprocess.run(command, capture_output=True, check=True)
    return perf_counter() - began


def open_table(browser: Browser, address: str, game_id: str, _: int) -> float:
    """Seconds from following a seat's link, with an empty cache, until the table is drawn."""
    game = open_game(game_id)
    with browser.new_context() as context:
        wanted = {"game": game_id, "seats": ["human"] * (game.least_players() + game.refereed)}
        made = context.request.post(f"{address}/api/tables", data=wanted).json()
        page, began = context.new_page(), perf_counter()
        link = f"{address}/t/{made['id']}#device={made['seats'][0]['token']}"
        page.goto(link, wait_until="commit")
        page.wait_for_function("ready => document.querySelector(ready)", arg=READY)
        return perf_counter() - began


def rows() -> Iterator[Row]:
    """Of the calculators and of the tables, the one with the slowest median."""
    commands = {each.name: partial(calculate, each.name, each.example) for each in calculators()}
    times = interleaved(ROUNDS, calculate_for_people, *commands.values())
    yield _slowest("`kibitz calc`", ["tactics.damage, with flags", *commands], times, "0.3")
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with site() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        pages = [partial(open_table, browser, server.address, game) for game in game_ids()]
        yield _slowest("A table's page", game_ids(), interleaved(ROUNDS, *pages), "1")


def _slowest(work: str, names: list[str], times: list[float], target: str) -> Row:
    seconds, name = max(zip(times, names, strict=True))
    return Row(f"{work}, the slowest, seconds", f"{seconds:.2f} ({name})", target=target)
