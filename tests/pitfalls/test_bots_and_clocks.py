"""Bots and clocks need no browser, outlive the server, act once, and hold up no other table."""

import asyncio
import sqlite3
from concurrent.futures import Future
from contextlib import closing

import pytest

from kibitz import jsons
from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, SeededChance, play
from kibitz.engine.actions import answered
from kibitz.library import open_game
from kibitz.tables.dice import SecretDice
from kibitz.tables.workers import JobKind, TooMuchWork, WorkerPool
from pitfalls.matches import (
    GAMES,
    every_game,
    fresh_table,
    game_of,
    opening,
    seats_of,
    tried,
)
from support.server import Table, eventually, site

pytestmark = pytest.mark.slow
WITH_A_CLOCK = [each for each in GAMES if "turn_seconds" in game_of(each).settings]


def stored(server, query, table):
    """Read beside the server, which is thus given no reason to look at the table."""
    with closing(sqlite3.connect(server.database, timeout=30)) as db:
        return db.execute(query, [table.id]).fetchall()


def progress(server, table):
    [(seq, is_over)] = stored(server, "SELECT seq, due_at IS NULL FROM tables WHERE id = ?", table)
    return float("inf") if is_over else seq


def played_again(server, table, game):
    """The state that the logged moves give, each once and in order, and the stored one."""
    [(seed, state)] = stored(server, "SELECT seed, state FROM tables WHERE id = ?", table)
    dice = SecretDice(seed, 0)
    again = game.start(game.roster(seats_of(game)), dice, Log())
    log = "SELECT kind, seat, action FROM entries WHERE table_id = ? AND seq > 0 ORDER BY seq"
    for kind, seat, action in stored(server, log, table):
        if kind == "timeout":
            assert seat in again.acting()
            again.time_out(seat, dice, Log())
        else:
            play(again, seat, jsons.loads(action), dice, Log())
    return again.dump(), jsons.loads(state)


def test_bots_and_clocks_play_on_unwatched_after_a_restart_and_each_moves_once(server):
    tables = {fresh_table(server.client, each, "random"): game_of(each) for each in GAMES}
    for game in (open_game(each, {"turn_seconds": 1}) for each in WITH_A_CLOCK):
        seats = ["greedy"] * game.refereed + ["human"] * 2
        tables[Table(server.client, game.id, seats, game.settings)] = game
    server.kill()
    stopped = {table: progress(server, table) for table in tables}
    server.start()
    eventually(lambda: all(progress(server, table) >= stopped[table] + 3 for table in tables))
    server.kill()
    for table, game in tables.items():
        again, kept = played_again(server, table, game)
        assert again == kept, game.id


@every_game
def test_a_search_that_would_take_hours_stops_at_its_deadline_with_a_legal_move(game_id):
    state = opening(game_id)
    seat = state.acting()[0]
    bot = make_bot("mcts:10000000", state.game.heuristic(), SeededChance(0), 0.01)
    assert tried(state, seat, answered(state, seat, bot.decide(Sight(state, seat))))


def test_a_bot_that_hangs_holds_up_no_other_table_and_is_given_a_legal_move(tmp_path, monkeypatch):
    thoughts = []

    async def hang(pool, job, *work, **how):
        if job is not JobKind.BOT:
            return await run(pool, job, *work, **how)
        thoughts.append(Future())
        return await asyncio.wrap_future(thoughts[-1])

    run = WorkerPool.run
    monkeypatch.setattr(WorkerPool, "run", hang)
    with site(tmp_path / "kibitz.db") as client:
        people = Table(client, "connect_four")
        for turn, game_id in enumerate(GAMES):
            thoughts.clear()
            bots = fresh_table(client, game_id, "mcts")
            eventually(lambda: thoughts)
            people.act(turn % 2, {"column": turn % 7 + 1})
            assert bots.look()["seq"] == 0
            thoughts[0].set_exception(TooMuchWork("too_much_work"))
            eventually(lambda: len(thoughts) > 1)
            assert bots.look()["seq"] == 1
            for seat in range(seats_of(game_of(game_id))):
                bots.post(f"/seats/{seat}", bots.host, {}).raise_for_status()
            thoughts[1].set_result([])
