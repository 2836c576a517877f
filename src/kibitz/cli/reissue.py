"""``kibitz reissue``: the operator lets somebody back in who has lost everything."""

import time
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kibitz.cli.archives import id_in, with_store
from kibitz.cli.flags import Database
from kibitz.engine import GM, InputError
from kibitz.errors import did_you_mean

if TYPE_CHECKING:
    from kibitz.tables.store import Store
    from kibitz.tables.table import Table


def reissue(
    table: Annotated[str, Argument(help="The table's id, or its address.")],
    seat: Annotated[
        str | None, Option(help="Also the seat of the person with this name. By default, any GM's.")
    ] = None,
    db: Database = None,
) -> None:
    """Print a new link for a table's host. Their old devices are shut out."""
    from kibitz.tables import seating
    from kibitz.tables.live import LiveTable
    from kibitz.tables.table import Change

    host, device = seating.new_token(), seating.new_token()

    async def work(store: "Store") -> str:
        found = await store.load(id_in(table))
        if found is None:
            raise InputError("no_such_table", f'There is no table "{id_in(table)[:60]}".')
        number = _seat_named(found, seat)

        def step(table: "Table") -> Change:
            if number is not None:
                table = seating.with_only_token(table, number, device, time.time())
            return seating.reissue_host(table, host, time.time())

        await LiveTable(found, store, lambda _: None).change(step)
        return f"/t/{found.id}#host={host}" + (f"&device={device}" if number is not None else "")

    site, path = table.strip().partition("/t/")[0], with_store(db, work, create=False)
    print(site + path if "://" in site else f"After the site's address, add:\n  {path}")


def _seat_named(table: "Table", name: str | None) -> int | None:
    """As the table's page calls it."""
    from kibitz.library.messages import Messages
    from kibitz.spelling import folded

    people = {
        number: seat.name or Messages(table.game).seat(number)
        for number, seat in enumerate(table.seats)
        if seat.is_a_persons
    }
    if name is None:
        return GM if table.game.refereed and GM in people else None
    for number, known in people.items():
        if folded(known) == folded(name):
            return number
    problem = f'Nobody there is called "{name[:60]}". {did_you_mean(name[:60], people.values())}'
    raise InputError("bad_input", problem)
