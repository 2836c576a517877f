"""Words for message keys, from gettext catalogues.

A message names its arguments in braces. ``{kind:piece}`` is the message ``piece.<kind>``, and
``{seat:seat}`` a seat's name. The argument ``count`` picks among plural forms. The browser's
``messages.js`` fills messages in the same way.
"""

import gettext
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from babel import Locale, negotiate_locale
from babel.messages.pofile import read_po

from kibitz.library.games import AnyGame

DEFAULT_LANGUAGE = "en"
SHELL = Path(__file__).parent / "locale"
SHELL_FOLDERS = [SHELL, *sorted(path for path in SHELL.iterdir() if path.is_dir())]
"""A part of the site may keep its catalogues in a folder of its own."""
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.]+))?\}")

Message = str | dict[str, str]
"""A text, or a text for each CLDR plural category."""


def best_language(wanted: Iterable[str]) -> str:
    """The first of these language tags that there is a catalogue for."""
    tags = [tag.partition(";")[0].strip().replace("-", "_") for tag in wanted]
    return negotiate_locale(tags, _languages()) or DEFAULT_LANGUAGE


@cache
def _languages() -> list[str]:
    return sorted(path.stem for path in SHELL.glob("*.po"))


class Messages:
    """The shell's words and a game's, in one language. English fills the gaps.

    ``extra`` names more folders of catalogues.
    """

    def __init__(
        self,
        game: AnyGame | None = None,
        language: str = DEFAULT_LANGUAGE,
        extra: Iterable[Path] = (),
    ) -> None:
        self.language = next(
            (known for known in _languages() if known.lower() == language.lower()), DEFAULT_LANGUAGE
        )
        self._labels = game.labels() if game else {}
        self.texts: dict[str, Message] = {**self._labels}
        folders = [*SHELL_FOLDERS, *extra, *([game.folder() / "locale"] if game else [])]
        for each in dict.fromkeys([DEFAULT_LANGUAGE, self.language]):
            for folder in folders:
                self.texts |= read_catalogue(folder / f"{each}.po")

    def text(self, key: str, args: Mapping[str, object] | None = None, fallback: str = "") -> str:
        """The message, filled in. A key with no message reads as its own last part."""
        args = args or {}
        message = self.texts.get(key, fallback or key.rpartition(".")[2].replace("_", " "))
        if isinstance(message, str) and message == self._labels.get(key):
            return message  # a pack's own text, in which braces are only braces
        if isinstance(message, dict):
            count = args.get("count")
            category = (
                Locale.parse(self.language).plural_form(count) if isinstance(count, int) else ""
            )
            message = message.get(category) or list(message.values())[-1]
        return PLACEHOLDER.sub(lambda found: self._argument(args, found[1], found[2]), message)

    def _argument(self, args: Mapping[str, object], name: str, prefix: str | None) -> str:
        value = args.get(name)
        if prefix == "seat" and isinstance(value, int):
            return self.text("seat.numbered", {"number": value + 1})
        return self.text(f"{prefix}.{value}", args) if prefix else str(value)


@cache
def read_catalogue(path: Path) -> dict[str, Message]:
    """The messages of a ``.po`` file, whose ids are message keys. No file, no messages."""
    if not path.is_file():
        return {}
    with path.open("rb") as file:
        catalogue = read_po(file, locale=path.stem)
    form_of = gettext.c2py(catalogue.plural_expr)
    category_of = Locale.parse(path.stem).plural_form
    forms = {category_of(count): form_of(count) for count in range(112)}
    texts: dict[str, Message] = {}
    for message in catalogue:
        if not message.id or not message.string:
            continue
        if isinstance(message.id, str):
            texts[message.id] = str(message.string)
        else:
            texts[message.id[0]] = {name: message.string[form] for name, form in forms.items()}
    return texts
