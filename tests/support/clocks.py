"""Letting days pass at a table, in its database."""

import json
import sqlite3
import time
from contextlib import closing

from support.server import eventually


def days_pass(database, table_id, days):
    """With the server up all the while."""
    seconds, now = days * 86_400, time.time()
    with closing(sqlite3.connect(database, timeout=60)) as db, db:
        db.execute("UPDATE entries SET at = at - ? WHERE table_id = ?", [seconds, table_id])
        [[stored]] = db.execute("SELECT clocks FROM tables WHERE id = ?", [table_id])
        clocks = [each | {"deadline": each["deadline"] - seconds} for each in json.loads(stored)]
        db.execute(
            "UPDATE tables SET clocks = ?, due_at = due_at - ?, revision = revision + 1,"
            " changed_at = ? WHERE id = ?",
            [json.dumps(clocks), seconds, now, table_id],
        )


def miss_turn(database, table):
    """The running clocks run out, and the table deals with that. Returns the table then."""
    before = table.look()["deadlines"]
    assert before
    days_pass(database, table.id, 400)

    def dealt_with():
        now = table.look()
        is_due = any(deadline < time.time() for deadline in now["deadlines"].values())
        has_bot = any(now["seats"][seat]["stand_in"] for seat in now["acting"])
        return (
            now["deadlines"] != before and not is_due and (now["deserted"] or not has_bot) and now
        )

    return eventually(dealt_with)
