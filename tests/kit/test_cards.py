"""Faces and art: from a spreadsheet alone, and from a game's pack."""

import csv
import io
import json
import pickle
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.drawing.image import Image as Pasted
from PIL import Image
from pypdf import PdfReader

from kibitz.cards.svg import as_svg
from kibitz.engine import InputError
from kibitz.engine.packs import read_pack
from kibitz.kit.pack_export import as_files, as_zip
from kibitz.kit.pack_looks import changes_of_looks
from kibitz.kit.printing.book import as_book
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.pictures import picture_files
from kibitz.kit.printing.tabletop import tabletop_files
from kibitz.library import open_game
from support.art import BLUE, RED, art_of, illustrated_foundry, is_near, picture, write
from support.examples import example

Foundry = type(example("foundry"))


def sheets(folder, text, size=None, **more):
    write(folder, {"deck.csv": text, **{n.replace("_", "."): d for n, d in more.items()}})
    return Edition.of_sheets(folder / "deck.csv", size=size)


def images(files):
    return {name: Image.open(io.BytesIO(data)) for name, data in files if name.endswith(".png")}


def runs(edition, at=0):
    """The texts of a card on the screen, each with its attributes."""
    root = ElementTree.fromstring(as_svg(edition.stacks()[0].cards[at], edition.gallery))
    return [(each.text, each.attrib) for each in root.findall("{*}text")]


def words(edition, at=0):
    return " ".join(" ".join(text for text, _ in runs(edition, at)).split())


def test_columns_are_found_by_their_usual_names_and_none_is_dropped_unsaid(tmp_path):
    text = "Deck\nQty;Card Name;Mana;Effect;Flavor;Attack;Notes\n2;Imp;3;Pay {mana}.;Hee.;7;x\n"
    edition = sheets(tmp_path, text)
    assert words(edition) == "Imp 3 I Pay 3. Hee. Attack 7"
    assert edition.stacks()[0].cards[0].copies == 2
    assert "also shown: Attack; not shown: Notes" in edition.notes()[0]
    assert words(sheets(tmp_path, "Who,Legs\nSpider,8\n")) == "Spider S Legs: 8"


def test_text_takes_bold_italics_and_icons_and_all_else_stays_text(tmp_path):
    edition = sheets(
        tmp_path, "name,text\n*A*,**Big** *slant* [coin] [nope] 2*3*4\n=1+1,<b>x</b> &amp; {y}\n"
    )
    styles = {text.strip(): it for text, it in runs(edition)}
    assert (styles["Big"]["font-weight"], styles["slant"]["font-style"]) == ("bold", "italic")
    assert words(edition) == "*A* * Big slant [nope] 2*3*4"
    assert words(edition, 1) == "=1+1 = <b>x</b> &amp; {y}"


def test_a_text_too_long_to_read_is_all_there_and_is_named(tmp_path):
    edition = sheets(tmp_path, f"name,text\nShort,Hi\nSaga,{'Élan 勇氣 ' * 300}\n")
    assert words(edition, 1).count("Élan") == 300
    assert edition.notes()[-1] == 'Text is set under 6 points, to fit, on "Saga".'


@pytest.mark.parametrize(
    ("size", "bleed", "pixels"),
    [
        (None, 3, (822, 1122)),
        ("mini", 0, (525, 750)),
        ("square", 0, (825, 825)),
        ("tarot", 0, (825, 1425)),
    ],
)
def test_pictures_are_at_300_dpi_with_their_art_and_back(tmp_path, size, bleed, pixels):
    art = {"imp_jpg": picture(RED, "JPEG", mode="CMYK"), "back_png": picture(BLUE)}
    files = dict(
        picture_files(sheets(tmp_path, "name,text,copies\nImp,Hi,3\nNo,,0", size, **art), bleed)
    )
    found = images(files.items())
    assert {name: it.size for name, it in found.items()} == dict.fromkeys(
        ["deck-back.png", "deck-imp.png"], pixels
    )
    assert round(found["deck-imp.png"].info["dpi"][0]) == 300
    assert is_near(art_of(found["deck-imp.png"]), RED)
    assert is_near(found["deck-back.png"].getpixel((0, 0)), BLUE)
    assert is_near(found["deck-back.png"].getpixel((pixels[0] - 1, pixels[1] - 1)), BLUE)
    _, row = csv.reader(io.StringIO(files["copies.csv"].decode("utf-8-sig")))
    assert row == ["Deck", "Imp", "3", "deck-imp.png", "deck-back.png"]


@pytest.mark.slow
def test_tabletop_simulator_gets_each_card_in_its_place_with_its_copies(tmp_path):
    rows = [f"C{n},#{n + 20:02x}2060,{n % 3 + 1}" for n in range(71)]
    edition = sheets(tmp_path, "\n".join(["name,colour,copies", *rows]))
    files = dict(tabletop_files(edition, lambda name: name))
    [deck], found = json.loads(files["deck.json"])["ObjectStates"], images(files.items())
    cards = deck["ContainedObjects"]
    assert Counter(each["Nickname"] for each in cards) == {f"C{n}": n % 3 + 1 for n in range(71)}
    assert deck["DeckIDs"] == [each["CardID"] for each in cards]
    assert all(each.mode == "RGB" and max(each.size) <= 4096 for each in found.values())
    for card in cards:
        number, place = divmod(card["CardID"], 100)
        about = deck["CustomDeck"][str(number)]
        sheet, columns, high = found[about["FaceURL"]], about["NumWidth"], about["NumHeight"]
        assert (columns <= 10, high <= 7, about["BackURL"] in found) == (True, True, True)
        x, y = place % columns * sheet.width // columns, place // columns * sheet.height // high
        assert sheet.getpixel((x + 4, y + 4)) == (int(card["Nickname"][1:]) + 20, 0x20, 0x60)


def test_a_workbook_has_a_deck_for_each_sheet_and_its_pasted_pictures(tmp_path):
    book = Workbook()
    for row in (["Name", "Text", "Art"], ["Imp", "=1+1"]):
        book.active.append(row)
    book.active.add_image(Pasted(io.BytesIO(picture())), "C2")
    book.create_sheet("Ideas").append(["later"])
    book.save(tmp_path / "cards.xlsx")
    edition = Edition.of_sheets(tmp_path / "cards.xlsx")
    assert is_near(art_of(images(picture_files(edition))["sheet-imp.png"]), RED)
    assert "=1+1" in PdfReader(io.BytesIO(as_book(edition, "letter"))).pages[2].extract_text()
    assert any('sheet "ideas" has no column of names' in note for note in edition.notes())


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (None, "is missing"),
        (b"GIF89a", "is not a PNG or a JPEG"),
        (picture()[:-40], "cut short"),
        (picture(kind="JPEG", size=(400, 400))[:-900], "cut short"),
        (picture(size=(5001, 5000), mode="1"), "more than 25,000,000 pixels"),
    ],
    ids=["missing", "gif", "cut png", "cut jpeg", "huge"],
)
def test_a_faulty_picture_names_its_row(tmp_path, data, said):
    files = illustrated_foundry() | {"art/old scrap.png": data}
    write(tmp_path, {name: each for name, each in files.items() if each})
    with pytest.raises(InputError, match=f"^starters.csv, row 2: the picture .*{said}"):
        Foundry(pack=read_pack(tmp_path))


def test_a_picture_outside_the_pack_is_not_read(tmp_path):
    write(tmp_path, {"secret.png": picture(), "mine/deck.csv": "name,picture\nA,../secret.png"})
    with pytest.raises(InputError, match=r"row 2: the picture .* is missing"):
        Edition.of_sheets(tmp_path / "mine")
    (tmp_path / "mine" / "secret.png").symlink_to(tmp_path / "secret.png")
    with pytest.raises(InputError, match=r"row 2: the picture .* links to a file outside"):
        Edition.of_sheets(tmp_path / "mine")


def test_art_goes_out_and_in_again_and_is_not_sent_to_workers(tmp_path):
    stray = {"photo of wares.png": b"not even a picture"}
    game = Foundry(pack=read_pack(write(tmp_path / "in", illustrated_foundry() | stray)))
    (tmp_path / "out.zip").write_bytes(as_zip(game))
    assert ZipFile(tmp_path / "out.zip").read("art/old scrap.png") == picture()
    again = Foundry(pack=read_pack(tmp_path / "out.zip"))
    assert changes_of_looks(game, again) == []
    assert [*map(str, changes_of_looks(Foundry(), again))] == [
        "starters, Scrap, picture: [rock] -> Old Scrap.PNG",
        "pictures, art/old scrap.png: added",
        "pictures, back.jpg: added",
    ]
    assert picture() not in pickle.dumps(again.pack_files)


LAYOUT = """layout,part,x,y,width,height,shows,size,fill,when
mine,box,0,0,100,100,,,#dc141e,
mine,text,5,5,90,20,{title} for {cost},20,,
mine,text,5,50,90,20,Only {fame} {colour},20,,no text
"""


def with_design(folder, design, layout=LAYOUT):
    files = as_files(Foundry()) | {"card faces.csv": design, "card layouts.csv": layout}
    return Edition(Foundry(pack=read_pack(write(folder, files))))


def test_a_pack_names_its_columns_and_may_bring_a_layout(tmp_path):
    edition = with_design(tmp_path, "table,layout,cost,size\nstarters,mine,coins,mini")
    assert words(edition, 1) == "Copper for 2"
    assert edition.stacks()[0].size == (44.45, 63.5)
    for layout in ("classic", "poster", "text", "number", "plain"):
        edition = with_design(tmp_path, f"table,layout,stats\nstarters,{layout},coins")
        assert {"Copper", "+2", "Metal", "Coins"} <= set(words(edition, 1).split())


@pytest.mark.parametrize(
    ("design", "change", "said"),
    [
        (
            "table\nware",
            "",
            'card faces.csv, row 2: there is no table "ware". Did you mean "wares"',
        ),
        ("table,cost\nwares,prize", "", 'row 2: "wares" has no column "prize"'),
        ("table,layout\nwares,postr", "", 'no layout "postr". Did you mean "poster"'),
        (
            "table,layout\nwares,mine",
            "mine,text,0,0,9,9,{fam}",
            'layouts.csv, row 5: .* no column "fam"',
        ),
        ("table\nwares", "mine,box,50,0,60,9", "row 5: it reaches over the card's edge"),
        ("table\nwares", 'mine,box,0,0,9,9,,,"red""/><x"', "row 5: .* is no colour"),
    ],
)
def test_a_faulty_design_names_its_row(tmp_path, design, change, said):
    with pytest.raises(InputError, match=said):
        with_design(tmp_path, design, LAYOUT + change)


def test_our_own_cards_have_names_and_fit_even_with_a_long_name_and_five_subjects():
    files = dict(open_game("mentor").pack_files)
    name = "An Exceedingly Long Interdisciplinary Project Week Fair"
    files["lessons.csv"] += f"long,{name},跨領域,1,maths chinese english science art,V,3,1,,,,\n"
    for game, label in (
        (open_game("tactics"), "kind.freshman"),
        (open_game("mentor", pack=files), "card.long"),
    ):
        edition = Edition(game)
        card = edition.cards.by_label[label]
        assert card.name in ("Freshman", name)
        assert edition.notes() == []
    texts = sorted(
        (it for it in card.front if getattr(it, "text", "") and it.width > 30), key=lambda it: it.y
    )
    assert all(one.y + one.height <= other.y + 0.5 for one, other in pairwise(texts))


def test_no_row_is_taken_for_the_header_and_no_picture_for_another(tmp_path):
    edition = sheets(tmp_path, "#,Hero,Class,,Does\n1,Imp,Beast,,Bites\n2,Fire,Ability,,Text\n")
    assert [card.name for card in edition.stacks()[0].cards] == ["Imp", "Fire"]
    write(
        tmp_path,
        dict.fromkeys(["art/red/a.png", "imp.png", "1-11.png", "hunters_bow.png"], picture()),
    )
    for name in ("blue/a.png", "imp+.png", "11-1.png"):
        with pytest.raises(InputError, match="is missing"):
            sheets(tmp_path, f"name,picture\nA,{name}")
    assert [*sheets(tmp_path, "name,text\nHunter's Bow,Hi").gallery.digests] == ["hunters_bow.png"]


def test_a_layout_may_build_a_pictures_name_and_a_text_may_name_an_added_column(tmp_path):
    write(tmp_path, {"frames/metal.png": picture(), "frames/machine.png": picture(BLUE)})
    edition = with_design(
        tmp_path,
        "table,layout\nstarters,mine",
        LAYOUT + "mine,picture,0,0,100,100,frames/{type}.png",
    )
    assert is_near(art_of(images(picture_files(edition))["starters-tin-toy.png"]), BLUE)
    starters = "id,name,copies,kind,bonus,text\nscrap,Scrap,8,metal,7,**{Bonus}** more\n"
    files = as_files(Foundry()) | {"starters.csv": starters}
    assert words(Edition(Foundry(pack=read_pack(write(tmp_path / "b", files))))).endswith(
        "7 more Metal"
    )


def test_mentor_takes_flavour_and_its_old_packs_may_have_notes(tmp_path):
    files = as_files(open_game("mentor"))
    header = files["skills.csv"].decode().splitlines()[0].replace("halfway", "flavor,notes")
    files["skills.csv"] = f"{header}\nclarity,Clarity,,1,,,,,,,1,,First things first.,weak?\n"
    edition = Edition(open_game("mentor", pack=read_pack(write(tmp_path, files))))
    assert "First things first." in as_svg(edition.cards.by_label["card.clarity"], edition.gallery)


def test_a_stat_stays_when_a_text_names_it_and_a_typo_is_told(tmp_path):
    text = "Name,Text,ATK,# of Copies,Designer Notes\nFox,Deal {ATK} [swrod],2,9,weak\nOx,Moo,6,1,"
    edition = sheets(tmp_path, text)
    assert words(edition, 1) == "Ox O Moo ATK 6"
    assert "weak" not in words(edition)
    assert '"[swrod]"' in edition.notes()[-1]
    pages = PdfReader(io.BytesIO(as_book(edition, "a4"))).pages
    assert pages[2].extract_text().count("Fox") == 9
