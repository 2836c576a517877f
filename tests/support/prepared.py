"""Tables that begin in a position of the test's choosing."""

import sqlite3
from contextlib import closing

from kibitz import jsons
from kibitz.engine import SPECTATOR
from kibitz.tables.dice import seed_hash
from support.server import Table, eventually

SEED = "5e" * 32


def prepared_table(server, state, seats=("human", "human")):
    """A table of the state's game, options and pack, at `state`, with dice from `SEED`."""
    game = state.game
    table = Table(server.client, game.id, seats, game.options.model_dump(mode="json"))
    fields = state.dump()
    with closing(sqlite3.connect(server.database, timeout=30)) as db, db:
        db.execute(
            "INSERT INTO packs (digest, files) VALUES (?, ?)",
            (table.id, jsons.dumps(dict(game.pack_files)).decode()),
        )
        db.execute(
            "UPDATE tables SET state = ?, pack = id, seed = ?, drawn = 0,"
            " revision = revision + 1, changed_at = 1e12 WHERE id = ?",
            (jsons.dumps(fields).decode(), SEED, table.id),
        )
        db.execute(
            "UPDATE entries SET change = ?, packed_change = NULL WHERE table_id = ?",
            (jsons.dumps({"whole": fields}).decode(), table.id),
        )
    eventually(lambda: table.look()["seed_hash"] == seed_hash(SEED))
    assert table.look()["view"] == state.view(SPECTATOR)
    return table
