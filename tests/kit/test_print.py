"""``kibitz print``, read back from the PDF."""

import io
import os
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from kibitz.kit.printing import print_game
from kibitz.library import open_game
from support.examples import example

pytestmark = pytest.mark.slow

MM = 25.4 / 72
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
LONG = "Őrült Professzor of the Exceedingly Long-Winded Name {nb} {x}"[:60]


class Book:
    def __init__(self, pdf):
        self.reader = PdfReader(io.BytesIO(pdf))
        starts = [self.reader.get_destination_page_number(each) for each in self.reader.outline]
        ends = [*starts[1:], len(self.reader.pages)]
        titles = [each.title for each in self.reader.outline]
        self.parts = dict(zip(titles, map(range, starts, ends), strict=True))
        self.texts = cache(self._texts)

    def _texts(self, page):
        """Each run of text, with where it begins in millimetres from the bottom left."""
        found = []

        def note(text, _, matrix, *__):
            if text.strip():
                found.append((text.strip(), matrix[4] * MM, matrix[5] * MM))

        self.reader.pages[page].extract_text(visitor_text=note)
        return found

    def runs(self, part):
        return [text for page in self.parts[part] for text, _, _ in self.texts(page)]

    def prose(self, part):
        return " ".join(self.runs(part))

    def cards(self, page, paper):
        """The text of each card, by the middle of the place where it is cut."""
        width, height = SIZES[paper]
        left, bottom, cards = (width - 3 * 63) / 2, (height - 3 * 86) / 2, {}
        for text, x, y in self.texts(page):
            if y > bottom:
                middle = (left + ((x - left) // 63 + 0.5) * 63, (y - bottom) // 86)
                cards.setdefault((round(middle[0], 1), middle[1]), []).append(text)
        return cards


def edited(game, **edits):
    """The game with its pack changed: a pair replaces text, and a string is one more row."""
    files = dict(open_game(game).pack_files)
    for table, changes in edits.items():
        name = "pack.toml" if table == "pack" else f"{table}.csv"
        for change in changes:
            if isinstance(change, str):
                files[name] += change + "\n"
            else:
                assert change[0] in files[name]
                files[name] = files[name].replace(*change)
    return open_game(game, pack=files)


def kibitz(*args, cwd, status=0, fonts=True, start=("-m", "kibitz")):
    nowhere = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"), str(cwd))
    done = subprocess.run(
        [sys.executable, *start, "print", *args],
        cwd=cwd,
        env=os.environ | ({} if fonts else nowhere),
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize("paper", ["letter", pytest.param("a4", marks=pytest.mark.long)])
def test_mentor_has_every_card_with_a_back_behind_it(paper):
    game = edited(
        "mentor",
        students=[f"newcomer,{LONG},新同學,2,13,VA,all,"],
        lessons=[("個別輔導,3", "個別輔導,5"), ("Small Wins,小小成就,1", "Small Wins,小小成就,0")],
        assistants=["yak,Yak,,2,7,VARK,all,yes"],
        pack=[("hand_size = 4", "hand_size = 6")],
    )
    book = Book(print_game(game, paper).pdf)
    width, height = SIZES[paper]
    for page in book.reader.pages:
        assert (page.mediabox.width * MM, page.mediabox.height * MM) == pytest.approx(
            (width, height), abs=0.01
        )
    for part, rows, back in [
        ("Students", game.pack.students, "Student"),
        ("Education deck", game.pack.cards(), "Enlightening Mentor"),
    ]:
        pages, faces = book.parts[part], []
        assert pages[0] % 2 == 0
        for page in pages[::2]:
            fronts, backs = book.cards(page, paper), book.cards(page + 1, paper)
            assert {(round(width - x), y) for x, y in fronts} == {(round(x), y) for x, y in backs}
            assert {" ".join(texts) for texts in backs.values()} == {back}
            faces += [f" {' '.join(texts)} " for texts in fronts.values()]
        assert 0 < len(fronts) < 9, "a full last sheet would hide a back that is not mirrored"
        wanted = {row.id: getattr(row, "copies", 1) for row in rows}
        names = {row.id: f" {row.name} {row.chinese_name}" for row in rows}
        assert {key: sum(name in face for face in faces) for key, name in names.items()} == wanted
        assert len(faces) == sum(wanted.values())
    assert "2/13" in book.prose("Students")
    assert "Price: 7 power each." in book.prose("Education deck")
    assert "discard down to 6" in book.prose("Rules")
    assert Counter(book.prose("Owner tokens").split())["5"] == 25
    assert book.prose("Subject markers").count("Maths 數學") == 5


def test_mentor_in_chinese_needs_only_pip(tmp_path):
    small = dict(edited("mentor").pack_files)
    small["students.csv"] = "\n".join(small["students.csv"].splitlines()[:6])
    small["lessons.csv"] = "\n".join(small["lessons.csv"].splitlines()[:2])
    skills = small["skills.csv"].splitlines()
    small["skills.csv"] = "\n".join(row for row in skills if not row.startswith("expertise"))
    for name, text in small.items():
        (tmp_path / name).write_text(text, "utf-8")
    flags = ("mentor", "--pack", ".")
    assert kibitz(*flags, "--language", "zh-TW", "-o", "zh.pdf", cwd=tmp_path, fonts=False) == ""
    with PdfDocument(tmp_path / "zh.pdf") as pages:  # pypdf misreads a font with CFF outlines
        text = "".join(page.get_textpage().get_text_range() for page in pages)
    assert "塗鴉高手" in text
    assert "觀察一位學生" in "".join(text.split())


def test_tactics_prints_an_edited_pack():
    game = edited(
        "tactics",
        pieces=[("Calouro,29,3,17", "Calouro,77,3,8"), "yeti,energy,Yeti,,9,0,60,1,35,1,,,,"],
        maps=["roof,The roof,1,5,33,44"],
        obstacles=["aerial,roof,Aerial"],
    )
    book = Book(print_game(game).pdf)
    cards = book.prose("Piece cards")
    assert cards.count("Life 77") == cards.count("Roll d6+2.") == 2
    assert "Roll d100\N{MINUS SIGN}1; again if over 60." in cards
    tokens = book.prose("Armies")
    assert (tokens.count("Freshman"), tokens.count("Yeti")) == (6, 4)
    assert book.prose("Obstacles and markers").count("Aerial") == 5
    board = book.prose("Board: The roof")
    assert "appears on 33 or less" in board
    assert {f"{column}{row}" for column in "abcdefghij" for row in range(1, 9)} <= {*board.split()}
    rules = book.prose("Rules")
    assert "35% 1 2 2 3 4 4 5 6 6 7 " in rules
    assert " 60 61 " in rules


def test_conquest_prints_an_edited_map_and_its_sums():
    game = edited(
        "conquest",
        territories=["atlantis,Atlantis,europe,144,5,31,17,9000,0,0,0,true,-30,30"],
        links=["strait,atlantis,iberia", ("border,canada,usa\n", "")],
        troops=[("Tanks,10,30", "Tanks,10,39")],
        pack=[("natural = 30", "natural = 55")],
    )
    book = Book(print_game(game, "letter").pdf)
    assert len(book.parts["Map"]) == 10
    assert "Tanks d10 39 12 10 3" in book.prose("Rules")
    assert "costs 55 natural" in book.prose("Rules")
    # 2 x 12 + 6 x 5 workers; recruits by workforce; works at 130% and 300%.
    assert "Atlantis 54 2000 70 / 162" in book.prose("Territories")
    assert "54/31/17" in book.prose("Territories")
    north_west, south_west = (book.parts["Map"][at] for at in (0, 6))
    assert "Atlantis" in " ".join(text for text, _, _ in book.texts(south_west))
    assert "not neighbours" in " ".join(text for text, _, _ in book.texts(north_west))


def test_nucleus_prints_an_edited_pack():
    game = edited(
        "nucleus",
        pack=[("critical = 140", "critical = 150"), ("soak_per_point = 10", "soak_per_point = 15")],
        weapons=["laser,Laser,precision,33,3,5,,,,,,"],
        characters=[("rifle knife", "laser knife")],
        encounters=["pack,The pack,hound hound hound"],
    )
    book = Book(print_game(game).pdf)
    assert "150%" in book.prose("Rules")
    assert "Soaked 15% 30% 45% 60% 75% 90% 100% 100%" in book.prose("Rules")
    assert "Laser Precision · +33 damage · range 3 · 5 shots" in book.prose("The sample party")
    assert book.prose("Tokens").count("Vat hound") == 3


def test_szilank_prints_hungarian_with_no_system_font(tmp_path):
    game = edited(
        "szilank",
        party=['Győző,4,"Strength 4, Climbing 5, Fűzfasíp 2"'],
        skills=[f"Craft {number},Memory" for number in range(80)],
        pack=[("die_sides = 10", "die_sides = 20")],
    )
    for name, text in game.pack_files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert kibitz("szilank", "--pack", ".", cwd=tmp_path, fonts=False) == ""
    book = Book((tmp_path / "szilank.pdf").read_bytes())
    party = book.prose("The sample party")
    assert "Győző" in party
    assert "Fűzfasíp 2 2" in party
    assert "Climbing Strength 5 9" in party
    assert party.count("Craft 79 ") == 5
    assert "Easy: 6 75 80 85" in book.prose("Rules")
    assert all(5 < y < 290 for page in book.parts["The sample party"] for *_, y in book.texts(page))


def test_a_game_with_no_printer_gets_its_rules_and_its_grid():
    book = Book(print_game(open_game("connect_four")).pdf)
    assert list(book.parts) == ["Rules", "Board", "Tokens"]
    assert "drop a disc" in book.prose("Rules")
    counts = Counter(book.prose("Tokens").split())
    assert (counts["1"], counts["2"]) == (21, 21)


def test_without_the_extra_it_says_how_to_install_it(tmp_path):
    code = "import sys; sys.modules['fpdf'] = None; from kibitz.cli import main; main()"
    said = kibitz("mentor", cwd=tmp_path, status=2, start=("-c", code))
    assert 'pip install ".[print]"' in said


def test_a_default_card_has_the_text_that_the_screen_shows():
    book = Book(print_game(example("ascent")).pdf)
    for part in ("Cards", "Rules"):
        assert "Climb by your 2 best dice" in book.prose(part)
        assert "{" not in book.prose(part)
    assert "Text:" not in book.prose("Cards")
