"""What printers make, before it is a PDF; and what is refused."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from auction import Auction
from kibitz.cards.fonts import POINT, Fonts
from kibitz.cards.gallery import Gallery
from kibitz.cards.typesetting import Setting
from kibitz.cards.wording import Wording
from kibitz.engine import InputError, Schema
from kibitz.engine.printing import Area, Cutouts, Text
from kibitz.kit.printing import print_game
from kibitz.library import open_game
from kibitz.library.messages import PLACEHOLDER

FONTS = Fonts()
EDITIONS = [
    *((game, "en") for game in ("tactics", "mentor", "conquest", "nucleus", "szilank")),
    *[("tactics", "pt-BR"), ("mentor", "zh-Hant"), ("nucleus", "fr"), ("szilank", "fr")],
    *[("conquest", "it"), ("szilank", "hu")],
]


class StrictWording(Wording):
    def __call__(self, key, /, **args):
        assert key in self.messages.texts
        assert {name for name, _ in PLACEHOLDER.findall(str(self.messages.texts[key]))} <= {*args}
        return super().__call__(key, **args)


@pytest.mark.parametrize(("game_id", "language"), EDITIONS)
def test_every_text_has_a_message_and_every_mark_is_on_its_piece(game_id, language):
    game = open_game(game_id)
    say = StrictWording(game, language)
    assert not say.is_partial
    for each in game.printer().components(say):
        for piece in each.pieces if isinstance(each, Cutouts) else ():
            for mark in (mark for mark in (*piece.front, *piece.back) if isinstance(mark, Area)):
                assert 0 <= mark.x <= each.size[0] - mark.width
                assert 0 <= mark.y <= each.size[1] - mark.height


@given(st.text("Wiő牌 -\n\t", max_size=120), st.integers(8, 60), st.integers(4, 20))
def test_text_fits_its_area_and_loses_nothing(text, width, height):
    runs = list(Setting(Text(0, 0, width, height, text, 12), FONTS, Gallery({})).drawn())
    for run in runs:
        assert -0.02 <= run.x <= width + 0.02 - FONTS.width(run.text, run.size, False)
        assert 0.7 * run.size * POINT <= run.y <= height
    assert "".join("".join(run.text for run in runs).split()) == "".join(text.split())


class Treasure(Schema):
    name: str
    worth: int
    copies: int


class Hoard(Schema):
    purse: int
    treasures: list[Treasure]


class Stranger(Auction):
    pack_type = Hoard


def stranger(rows):
    files = {"pack.toml": "format = 1\npurse = 37", "treasures.csv": f"name,worth,copies\n{rows}"}
    return Stranger(pack=files)


def test_a_strangers_table_with_copies_becomes_cards():
    pages = PdfReader(io.BytesIO(print_game(stranger("Ruby,9,3\nPebble,1,1")).pdf)).pages
    _, numbers, fronts, backs = (page.extract_text() for page in pages)
    assert "Purse 37" in numbers
    assert (fronts.count("Ruby"), fronts.count("Worth: 9"), fronts.count("Pebble")) == (3, 3, 1)
    assert "Treasures, backs" in backs


@pytest.mark.parametrize(
    ("game", "how", "said"),
    [
        (Auction, {}, "auction has nothing to print"),
        (lambda: stranger("Ruby,9,1000000000"), {}, "over 2,000 pages"),
        (lambda: stranger("Ruby \U0010fffd,9,1"), {}, "No font here has .* U[+]10FFFD"),
        (lambda: open_game("mentor"), {"language": "tlh"}, 'no texts in "tlh".*zh-Hant'),
        (lambda: open_game("mentor"), {"paper": "a3"}, 'no paper "a3"'),
    ],
)
def test_what_cannot_be_printed_is_refused(game, how, said, monkeypatch, tmp_path):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(name, str(tmp_path))
    with pytest.raises(InputError, match=said):
        print_game(game(), **how)


def test_a_bad_font_is_named(tmp_path):
    font = tmp_path / "torn.ttf"
    with pytest.raises(InputError, match=r"no font file .*torn"):
        print_game(open_game("connect_four"), font=font)
    font.write_bytes(b"\0\1\0\0 and no more")
    with pytest.raises(InputError, match=r"torn\.ttf is not a font"):
        print_game(open_game("connect_four"), font=font)
