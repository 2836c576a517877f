"""A pack's pictures on a server: in faces, match files, backups and downloads."""

import asyncio
import base64
import hashlib
import io
import json
import re
import time
from dataclasses import replace
from zipfile import ZipFile

import pytest
from PIL import Image

from kibitz.storage.backup import copy_database
from kibitz.storage.pruning import find_unused, prune
from kibitz.tables.store import Store
from support.art import BLUE, RED, art_of, illustrated_foundry, is_near, picture, zipped
from support.examples import with_examples
from support.postgres import run_sql
from support.server import Server, Table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("art")
    with Server(scratch / "kibitz.db", env=with_examples(scratch)) as server:
        server.client.database = server.database
        yield server.client


def upload(client, name, data, **more):
    return client.post("/api/packs/foundry", params={"name": name, **more}, content=data)


@pytest.fixture(scope="module")
def pack(client):
    return upload(client, "mine.zip", zipped(illustrated_foundry())).raise_for_status().json()["id"]


def colour_on(face):
    [data] = re.findall('base64,(.*?)"', face.raise_for_status().text)
    return Image.open(io.BytesIO(base64.b64decode(data))).getpixel((5, 5))


def test_a_table_shows_the_art_and_its_match_file_keeps_it(client, pack):
    table = Table(client, "foundry", pack=pack)
    assert is_near(colour_on(table.get("/face?card=card.scrap")), RED)
    assert is_near(colour_on(table.get("/face?card=back")), BLUE)
    assert table.get("/face?card=art/old scrap.png").status_code == 404
    for seen in (table.get("/reference"), table.get("?scene=panels", 0), table.get("/export")):
        assert "base64" not in seen.text
        assert "art/" not in seen.text
    table.post("/resign", 0).raise_for_status()
    filed = table.get("/export").json()
    assert filed["version"] == 2
    assert picture() in map(base64.b64decode, filed["pictures"].values())

    listing = json.loads(filed["pack"][".art"])
    green = picture((0, 200, 0))
    filed["pictures"][listing["art/old scrap.png"]] = base64.b64encode(green).decode()
    assert "missing or damaged" in client.post("/api/imports", json=filed).json()["message"]
    listing["art/old scrap.png"] = digest = hashlib.sha256(green).hexdigest()
    filed["pack"][".art"], filed["pictures"][digest] = (
        json.dumps(listing),
        base64.b64encode(green).decode(),
    )
    made = client.post("/api/imports", json=filed).raise_for_status().json()
    assert is_near(
        colour_on(client.get(f"/api/tables/{made['id']}/face?card=card.scrap")), (0, 200, 0)
    )


def test_a_workbook_or_a_lone_picture_keeps_the_other_art_of_the_pack_on_show(client, pack):
    book = client.get(f"/api/packs/foundry/file?pack={pack}").content
    again = upload(client, "foundry.xlsx", book, pack=pack).raise_for_status().json()["id"]
    assert is_near(
        colour_on(client.get(f"/api/packs/foundry/face?pack={again}&card=card.scrap")), RED
    )
    later = upload(client, "Old scrap.jpg", picture(BLUE, "JPEG"), pack=pack).json()["id"]
    files = ZipFile(
        io.BytesIO(client.get(f"/api/packs/foundry/file?form=zip&pack={later}").content)
    )
    assert {"Old scrap.jpg", "back.jpg"} == {it for it in files.namelist() if it.endswith("g")}
    refused = upload(client, "back.png", b"no picture", pack=pack)
    assert 'the picture "back.png" is damaged' in refused.json()["message"]


def test_cards_are_marked_and_the_saved_object_finds_its_sheets(client, pack):
    decks = client.get(f"/api/packs/foundry/cards?pack={pack}").json()
    cards = {card["name"]: card for deck in decks for card in deck["cards"]}
    assert [name for name, card in cards.items() if card["change"]] == ["Scrap", "Cog"]
    assert [name for name, card in cards.items() if card["overflows"]] == ["Cog"]
    files = ZipFile(
        io.BytesIO(client.get(f"/api/packs/foundry/print?form=tts&pack={pack}").content)
    )
    sheet = json.loads(files.read("foundry.json"))["ObjectStates"][0]["CustomDeck"]["1"]
    served = client.get(sheet["FaceURL"]).content
    assert served == files.read("starters-sheet.png")
    assert is_near(art_of(Image.open(io.BytesIO(served)).crop((0, 0, 750, 1050))), RED)


def test_a_backup_keeps_the_art_and_pruning_takes_only_what_no_pack_shows(client, pack, location):
    Table(client, "foundry", pack=pack)
    spare = picture((1, 2, 3))
    upload(client, "old scrap.png", spare, pack=pack).raise_for_status()
    copy_database(str(client.database), location)

    async def clear_out():
        store = Store(location)
        await prune(store, replace(await find_unused(store, time.time()), tables=[], packs=unused))
        store.close()

    def kept():
        return [bytes(data) for (data,) in run_sql(location, "SELECT data FROM pictures")]

    unused = [digest for (digest,) in run_sql(location, "SELECT digest FROM packs")]
    assert spare in kept()
    asyncio.run(clear_out())
    assert spare not in kept()
    assert {picture(), picture(BLUE, "JPEG")} <= set(kept())
