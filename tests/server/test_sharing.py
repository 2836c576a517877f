"""The rest of what each kind of database keeps: odd text, the Discord ledger, the lab queue."""

import asyncio
from contextlib import closing

import pytest

from kibitz.chat.discord.channel_store import Channel, ChannelStore, PostedPrompt
from kibitz.engine import MalformedAction
from kibitz.errors import NotFound
from kibitz.lab import Job
from kibitz.library import open_game
from kibitz.storage import schema
from kibitz.storage.writer import ConflictError
from kibitz.tables import stored_packs
from kibitz.tables.hall import Hall
from kibitz.tables.store import Store
from kibitz.tables.visit import Visit, create_table
from kibitz.web.lab.models import MOST_SEED, NewRun, Status
from kibitz.web.lab.run_store import MOST_OPEN, LabFull, RunStore

ODD = "'; \\u0000 \0 %s :x 🎲"
SNOWFLAKE = 2**63 - 1


@pytest.fixture
def stores(location):
    """As two processes would have."""
    with closing(Store(location)) as one, closing(Store(location)) as other:
        yield one, other


def test_text_and_the_order_of_keys_come_back_as_they_went_in(stores):
    one, other = stores
    document = {"zebra": ODD, "a": {"10": 1, "9": 2**63 - 1, "": 0.1}}

    async def run():
        await one.write(lambda db: db.execute(schema.packs.insert(), pack))
        files = {"cards.csv": ODD}
        [pack_id] = set(
            await asyncio.gather(*(stored_packs.keep(store, files) for store in stores))
        )
        assert await stored_packs.fetch(one, pack_id) == files
        assert repr(await stored_packs.fetch(other, "odd")) == repr(document)
        for name in (ODD, "\ud800", "x" * 200):
            assert await one.load(name) is None
            with pytest.raises(NotFound):
                await stored_packs.fetch(one, name)

        hall = Hall(one)
        made = await create_table(hall, "tactics", ["human"] * 2, {})
        live = await hall.find(made["id"])
        visit = Visit(hall, live, made["seats"][0]["token"])
        broken, sound = await asyncio.gather(
            visit.chat("half a pair: \ud83c"),
            create_table(hall, "tactics", ["human"] * 2, {}),
            return_exceptions=True,
        )
        assert (type(broken), broken.code) == (MalformedAction, "broken_text")
        assert live.table.notes == 0
        loaded = await other.load(sound["id"])
        assert dict(loaded.game.pack_files) == dict(open_game("tactics").pack_files)

    pack = {"digest": "odd", "files": document}
    asyncio.run(run())


def test_two_processes_keep_one_ledger_for_discord(stores):
    one, other = map(ChannelStore, stores)

    async def run():
        await asyncio.gather(*(each.set_language(SNOWFLAKE, "fr") for each in (one, other)))
        assert await other.language(SNOWFLAKE) == "fr"
        table_id = (await create_table(Hall(stores[0]), "connect_four", ["human"] * 2, {}))["id"]
        channel = Channel(SNOWFLAKE, SNOWFLAKE, table_id, since=SNOWFLAKE)
        await one.bind(channel)
        with pytest.raises(ConflictError):
            await other.bind(Channel(1, 1, table_id))
        assert (await other.channel(SNOWFLAKE), await other.behind()) == (channel, [SNOWFLAKE])
        await other.advance(channel, prompted=0)
        assert await one.behind() == []
        assert not await one.has_counted(table_id, ODD)
        await one.keep_prompt(PostedPrompt(SNOWFLAKE, SNOWFLAKE, "a\0b\ud800", "digest"))
        [prompt] = await other.prompts(SNOWFLAKE)
        assert prompt.key == "a\ufffdb\ufffd"
        await other.drop_prompt(prompt)
        assert await one.prompts(SNOWFLAKE) == []
        await one.note_login(1.5, forget_before=0)
        await other.note_login(1_800_000_000.123456, forget_before=2)
        assert await one.logins(0) == [1_800_000_000.123456]

    asyncio.run(run())


def test_two_processes_keep_one_queue_for_the_lab(stores):
    books = one, other = [RunStore(store) for store in stores]
    job = Job("connect_four", 10, ("random", "random"), MOST_SEED, {})

    async def run():
        adding = [book.add(job, NewRun(game=job.game)) for book in books * MOST_OPEN]
        added = await asyncio.gather(*adding, return_exceptions=True)
        assert sum(isinstance(each, LabFull) for each in added) == MOST_OPEN
        tokens = {each.id: each.token for each in added if not isinstance(each, LabFull)}
        [taken] = filter(None, await asyncio.gather(one.take_next(), other.take_next()))
        assert (taken.seed, taken.bots) == (MOST_SEED, list(job.bots))
        assert (await other.note(taken.id, done=4)).done == 4
        await one.end(taken.id, Status.FAILED, "<p>\0</p>", error=ODD)
        assert await other.report(taken.id) == "<p>\ufffd</p>"
        assert (await other.take_next()).id != taken.id
        await other.delete(taken.id, tokens[taken.id])
        for gone in (one.report(taken.id), one.find(ODD)):
            with pytest.raises(NotFound):
                await gone

    asyncio.run(run())
