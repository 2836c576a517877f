"""The rolls that people have saved under names of their own."""

import sqlalchemy as sa

from kibitz.errors import IllegalAction
from kibitz.storage.access import Database
from kibitz.storage.keyring_schema import saved_rolls

MOST_SAVED = 100


class SavedRolls:
    """One person's. ``owner`` is a keyring's id, a vouched identity, or a seat."""

    def __init__(self, store: Database, owner: str) -> None:
        self._store = store
        self._owner = owner
        self._theirs = saved_rolls.c.owner == owner

    async def all(self) -> dict[str, str]:
        """By name."""
        query = sa.select(saved_rolls.c.name, saved_rolls.c.roll).where(self._theirs)
        return dict(sorted(tuple(row) for row in await self._store.read(query)))

    async def save(self, name: str, roll: str, in_place_of: list[str]) -> None:
        """Keep one."""

        def write(db: sa.Connection) -> bool:
            old = saved_rolls.c.name.in_([name, *in_place_of])
            if (db.scalar(sa.select(sa.func.count()).where(self._theirs, ~old)) or 0) >= MOST_SAVED:
                return False
            db.execute(saved_rolls.delete().where(self._theirs, old))
            db.execute(saved_rolls.insert(), {"owner": self._owner, "name": name, "roll": roll})
            return True

        if not await self._store.write(write):
            raise IllegalAction("too_many_saved", count=MOST_SAVED)

    async def forget(self, names: list[str]) -> None:
        """Remove some."""
        gone = saved_rolls.delete().where(self._theirs, saved_rolls.c.name.in_(names))
        await self._store.write(lambda db: db.execute(gone))


def copy_saved_rolls(db: sa.Connection, source: str, target: str) -> None:
    """Give one owner another's. One whose name is taken by another roll gets a number."""
    rows = saved_rolls.c
    old, known = (
        {row.name: row.roll for row in db.execute(saved_rolls.select().where(rows.owner == owner))}
        for owner in (source, target)
    )
    for name, roll in old.items():
        numbered = (f"{name}{number or ''}" for number in (0, *range(2, len(known) + 3)))
        free = next(each for each in numbered if known.get(each, roll) == roll)
        if free not in known:
            known[free] = roll
            db.execute(saved_rolls.insert(), {"owner": target, "name": free, "roll": roll})
