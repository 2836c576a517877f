"""``kibitz reissue``: the operator lets somebody back in who has lost everything."""

import time
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kibitz.cli.archives import id_in, with_store
from kibitz.cli.flags import Database
from kibitz.engine import InputError

if TYPE_CHECKING:
    from kibitz.tables.store import Store


def reissue(
    table: Annotated[str, Argument(help="The table's id, or its address.")],
    seat: Annotated[
        int | None, Option(min=1, help="Add this seat, from 1. By default, any game master's.")
    ] = None,
    db: Database = None,
) -> None:
    """Print a new link for a table's host. The old one lapses, and the table is told."""
    from kibitz.tables import seating
    from kibitz.tables.live import LiveTable
    from kibitz.tables.table import HUMAN, Change, Table

    host, device = seating.new_token(), seating.new_token()

    async def work(store: "Store") -> str:
        found = await store.load(id_in(table))
        if found is None:
            raise InputError("no_such_table", f'There is no table "{id_in(table)[:60]}".')
        people = [n for n, each in enumerate(found.seats, 1) if each.controller == HUMAN]
        number = seat or (1 if found.game.refereed and 1 in people else None)
        if number and number not in people:
            listed = ", ".join(map(str, people)) or "none"
            raise InputError("bad_input", f"No person has seat {number}. People have: {listed}.")

        def step(table: Table) -> Change:
            if number:
                table = seating.add_device(table, number - 1, device, time.time()).table
            return seating.reissue_host(table, host, time.time())

        await LiveTable(found, store, lambda _: None).change(step)
        return f"/t/{found.id}#host={host}" + (f"&device={device}" if number else "")

    print(f"After the site's address, add:\n  {with_store(db, work, create=False)}")
