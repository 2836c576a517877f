"""What is to be printed: a game, or a spreadsheet of cards; and what to tell whoever prints it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from kibitz.cards.card_set import Card, CardSet, Stack
from kibitz.cards.fonts import Fonts
from kibitz.cards.typesetting import LEGIBLE, overflows
from kibitz.cards.wording import Wording
from kibitz.engine import InputError
from kibitz.errors import did_you_mean
from kibitz.kit.printing.plain import plain_components
from kibitz.library.games import AnyGame
from kibitz.packs.decks import NAMED_CELL, Deck
from kibitz.packs.designs import SIZES
from kibitz.packs.face_checks import checked_looks
from kibitz.packs.files import read_sheets_at
from kibitz.packs.markup import ICON
from kibitz.packs.parsing import Parsing
from kibitz.paper import Component, Text
from kibitz.schema import Schema

FONT_ADVICE = "Install a font that has them, or name one with --font FILE."
MOST_NAMED = 8
MOST_CARDS = 20_000
"""With their copies."""


class Edition:
    """``size`` is for all its cards. ``font`` is tried before any other."""

    def __init__(
        self,
        game: AnyGame | None,
        language: str = "en",
        size: str | None = None,
        font: Path | None = None,
        files: Mapping[str, str] | None = None,
    ) -> None:
        if size is not None and size not in SIZES:
            raise InputError("bad_input", f'There is no size "{size}". {did_you_mean(size, SIZES)}')
        self.game, self.fonts, self.say = game, Fonts(font), Wording(game, language)
        self.cards = CardSet(game, game.pack_files if game else files or {}, self.say, size)
        self.gallery = self.cards.gallery
        self.stem = game.id if game else "cards"
        """For the names of files."""
        self.name = self.say.messages.text(
            "game.name", fallback=self.stem.replace("_", " ").title()
        )
        self.missing: dict[str, None] = {}
        """The characters that no font has."""
        self.left_out: dict[str, None] = {}
        """Those of optional texts."""
        self._notes: list[str] = []

    @classmethod
    def of_sheets(
        cls,
        path: Path,
        encoding: str | None = None,
        size: str | None = None,
        font: Path | None = None,
    ) -> Self:
        """Cards that have no game yet: a workbook, a CSV file, or a folder or a zip of those."""
        if not path.exists():
            raise InputError("bad_input", f"There is no file {path}.")
        files = read_sheets_at(path, encoding)
        looks, places = checked_looks(None, files), Parsing(Schema, files)
        try:
            if looks.problems:
                raise InputError("bad_pack", *looks.problems)
            edition = cls(None, "en", size, font, files)
        except InputError as error:
            raise InputError(error.code, *places.listed(list(error.problems))) from None
        edition.name = edition.stem = path.resolve().stem
        decks = edition.cards.decks
        notes = [*map(_how_read, decks.all), *looks.notices]
        notes += [
            f"{each}.csv has no column of names, so it is left out." for each in decks.skipped
        ]
        recoded = [f"{it} If that is wrong, name another with --encoding." for it in files.recoded]
        edition._notes = places.listed(notes) + recoded
        return edition

    def components(self) -> list[Component]:
        """All that it takes to play."""
        found = self.cards.printed
        if found is None:
            rules, boards = plain_components(self.game, self.say) if self.game else ([], [])
            found = [*rules, *self.cards.stacks, *boards]
        elif not any(isinstance(each, Stack) for each in found):
            found = [*found, *self.cards.stacks]
        if not found and self.game:
            raise InputError(
                "nothing_to_print",
                f"{self.stem} has nothing to print: no pack, no grid, and no messages "
                '"rules.1.title" and "rules.1.text". Add one of those, or a printer() to its Game.',
            )
        if not self.game:
            self.stacks()  # which refuses none, and too many
        return [each.cutouts() if isinstance(each, Stack) else each for each in found]

    def stacks(self) -> list[Stack]:
        """Its cards that have any copies. There must be some."""
        found = [
            Stack(stack.title, stack.size, cards)
            for stack in self.cards.stacks
            if (cards := [card for card in stack.cards if card.copies])
        ]
        if sum(card.copies for stack in found for card in stack.cards) > MOST_CARDS:
            problem = f"That is more than {MOST_CARDS:,} cards. Give it fewer rows or copies."
            raise InputError("too_large", problem)
        if not found:
            advice = "It needs a heading such as Name, and under that a row for each card."
            if self.game:
                advice = 'No table of its pack has "copies". Use --format pdf for its other parts.'
            raise InputError("nothing_to_print", f"{self.stem} has no cards. {advice}")
        return found

    def boxed(self) -> list[Stack]:
        """The same in the sizes that print shops have: one that is a game's own becomes poker."""
        return [
            each if each.size in SIZES.values() else each.resized(SIZES["poker"])
            for each in self.stacks()
        ]

    def check_fonts(self) -> None:
        """Refuse to go on if any character that has come up is in no font."""
        if self.missing:
            cards = (card for stack in self.cards.stacks for card in stack.cards)
            first = next(iter(self.missing))
            where = next((f' One is on "{c.name}".' for c in cards if first in _words_on(c)), "")
            problem = f"No font here has these characters: {_some(self.missing)}.{where}"
            raise InputError("no_font", f"{problem} {FONT_ADVICE} For an emoji, use an [icon].")

    def notes(self) -> list[str]:
        """Once it has been drawn: how it was read, and what it lacks."""
        notes = list(self._notes)
        cards = [card for stack in self.cards.stacks for card in stack.cards if card.copies]
        if small := [c.name for c in cards if overflows(c.front, self.fonts, self.gallery)]:
            notes.append(f"Text is set under {LEGIBLE} points, to fit, on {_named(small)}.")
        words = "\n".join(_words_on(card, is_marked=True) for card in cards)
        unknown = [it[0] for it in ICON.finditer(words) if not self.gallery.has_icon(it[1])]
        if unknown := unknown + [it[0] for it in NAMED_CELL.finditer(words)]:
            notes.append(f"No icon or column has that name, so it is as typed: {_named(unknown)}.")
        if self.left_out:
            lack = f"no font here has these characters: {_some(self.left_out)}"
            notes.append(f"Names in a second language are left out, as {lack}. {FONT_ADVICE}")
        if self.say.is_partial:
            language = self.say.language.replace("_", "-")
            notes.append(f'Some texts have no translation into "{language}", and are in English.')
        return notes


def _words_on(card: Card, is_marked: bool = False) -> str:
    texts = [it for it in card.front if isinstance(it, Text) and (it.marked or not is_marked)]
    return "\n".join(f"{each.text}\n{each.below}" for each in texts)


def _named(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
    return ", ".join(f'"{name[:40]}"' for name in names[:MOST_NAMED]) + more


def _how_read(deck: Deck) -> str:
    told = [f'{part} from "{column}"' for part, column in deck.parts.items()]
    others = {
        "also shown": deck.stats,
        "not shown": [c for c in deck.header if c not in deck.extras],
    }
    more = "".join(f"; {how}: {', '.join(some)}" for how, some in others.items() if some)
    return f"{deck.file}: {', '.join(told)}{more}.".replace("'#", "#")


def _some(characters: Iterable[str]) -> str:
    first = list(characters)[: MOST_NAMED + 1]
    named = " ".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in first[:MOST_NAMED])
    return named + " and more" * (len(first) > MOST_NAMED)
