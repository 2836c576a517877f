"""The messages of a game on paper, and of its cards."""

import sys
from pathlib import Path

from kibitz.engine import InputError
from kibitz.errors import did_you_mean
from kibitz.library.games import AnyGame
from kibitz.library.messages import DEFAULT_LANGUAGE, Messages, read_catalogue

LOCALE = Path(__file__).parent / "locale"


class Wording:
    """A game's messages and its printer's. Paper may have a language that the site has not.

    :param is_strict: whether a language that the game lacks is refused, or taken for English.
    """

    def __init__(self, game: AnyGame | None, language: str, is_strict: bool = True) -> None:
        printer = game.printer() if game else None
        module = sys.modules[type(printer).__module__]
        own = Path(module.__file__ or "").parent / "locale" if printer else LOCALE
        folders = [game.folder() / "locale", *([own] if printer else [])] if game else [LOCALE]
        known = {DEFAULT_LANGUAGE, *(path.stem for each in folders for path in each.glob("*.po"))}
        found = _closest(language, sorted(known))
        if found is None and is_strict:
            advice = did_you_mean(language[:60], [each.replace("_", "-") for each in sorted(known)])
            problem = f'{game.id if game else "Kibitz"} has no texts in "{language[:60]}".'
            raise InputError("bad_language", f"{problem} {advice}")
        self.language = found or DEFAULT_LANGUAGE
        self.messages = Messages(game, self.language, [LOCALE, own])
        if self.messages.language != self.language:
            self.messages.language = self.language
            for folder in (LOCALE, *folders):
                self.messages.texts |= read_catalogue(folder / f"{self.language}.po")
        english = read_catalogue(own / f"{DEFAULT_LANGUAGE}.po")
        self.is_partial = any(
            key.startswith("print.") and key not in read_catalogue(own / f"{self.language}.po")
            for key in english
        )
        """Whether some of the printer's messages fall back on English."""

    def __call__(self, key: str, /, **args: object) -> str:
        return self.messages.text(key, args)


def _closest(asked: str, known: list[str]) -> str | None:
    tag = asked.lower().replace("-", "_")
    exact = [each for each in known if each.lower() == tag]
    related = [each for each in known if each.partition("_")[0] == tag.partition("_")[0]]
    return next(iter(exact or related), None)
