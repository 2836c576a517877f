"""What keyboards and phones make of spaces, signs, quotes and letters. Only this file knows."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

DASHES = "\\-\u2010-\u2015\u2043\u2212\u2796\u02d7\ufe58\ufe63"
SIGN = rf"[+\u2795\ufe62{DASHES}]"
NUMBER = re.compile(rf"(?:({SIGN}) ?)?(\d{{1,9}})")
DICE = re.compile(rf"(\d{{0,9}})[dD](\d{{1,9}})((?: ?{SIGN} ?\d{{1,9}})*)")

DOUBLE, SINGLE = '"\u201c-\u201f\u2033\u301d-\u301f', "'`\u00b4\u2018-\u201b\u2039\u203a"
BRACKETS = "«»「」『』"
QUOTE_MARK = re.compile(rf"[{DOUBLE}{SINGLE}{BRACKETS}]|,,")
QUOTATION = (
    rf"(?:[{DOUBLE}][^{DOUBLE}]*[{DOUBLE}]|[«»][^«»]*[«»]|「[^「」]*」|『[^『』]*』"
    rf"|[{SINGLE}](?! ).{{0,200}}?[{SINGLE}](?![^\s,;:=.!)]))"
)
"""Phones mix the marks of one family. An apostrophe within a word closes nothing."""
_PIECE = rf"(?<![^\s,;:=#(]){QUOTATION}"
_NAMING = rf"([^\W\d][\w.-]{{0,60}})(?: = ?|=(?: (?=\d|{SIGN}|{QUOTATION}))?)"
_TOKEN = re.compile(rf"(?:{_NAMING}(?=\S))?((?:{_PIECE}|\S)+)")

_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u061c\0]")
_WIDE_OR_NARROW = re.compile("[\uff01-\uffee]+")
_PUNCTUATION = str.maketrans("\u3001\u060c\u061b\u3002", ",,;.")
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"})
_FOLDED_WORD = re.compile(rf"(?<![^\s(]){SIGN} ?\d[^\W_]*|[^\W_]+")


@dataclass(frozen=True)
class Token:
    """A word or a quotation, perhaps as ``name=value``."""

    typed: str
    name: str | None
    value: str
    """What follows the name, with any quotes."""

    @property
    def quoted(self) -> bool:
        """Whether its value is one quotation."""
        return is_quoted(self.value.rstrip(",;"))


def normalised(text: str) -> str:
    """One width, one kind of space and of line end, whole letters, and nothing invisible.

    >>> normalised("\\uff04set\\u00a0 hp\\u200b \\uff0b\\uff15")
    '$set hp +5'
    """
    text = _WIDE_OR_NARROW.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", text).translate(_PUNCTUATION))
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """What is compared: no case, no accents, and no punctuation but a number's sign.

    >>> folded("@Épée_longue \\u20132")
    'epee longue -2'
    """
    letters = unicodedata.normalize("NFKD", _UNSEEN.sub("", text)).casefold().translate(_LETTERS)
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(map(with_plain_sign, _FOLDED_WORD.findall(bare))) or text.strip()


def with_plain_sign(text: str) -> str:
    """With a leading sign of any kind as ``+`` or ``-``."""
    if not re.match(SIGN, text):
        return text
    return ("-" if re.match(f"[{DASHES}]", text) else "+") + text[1:].lstrip()


def whole_number(text: str) -> int | None:
    """The number that the text is, if it is one."""
    return int(with_plain_sign(text)) if NUMBER.fullmatch(text) else None


def tokens(text: str) -> list[Token]:
    """The words of normalised text, one by one."""
    return [Token(found[0], found[1], found[2]) for found in _TOKEN.finditer(text)]


def without_last_stop(text: str) -> str:
    """A full stop after a number or a quotation ends the sentence, and is no part of either."""
    found = tokens(text.rstrip(".! "))
    return text.rstrip(".! ") if found and found[-1].quoted else re.sub(r"(?<=[\d ])\.$", "", text)


def split(text: str, separators: str) -> list[str]:
    """The pieces between separators that are not within quotes.

    >>> split('a, "b, c",, d', ",")
    ['a', '"b, c"', '', 'd']
    """
    pieces, start = [], 0
    for found in re.finditer(rf"{_PIECE}|([{separators}])", text):
        if found[1]:
            pieces.append(text[start : found.start()].strip())
            start = found.end()
    return [*pieces, text[start:].strip()]


def is_quoted(text: str) -> bool:
    """Whether the text is one quotation."""
    found = re.match(QUOTATION, text)
    return found is not None and found.end() == len(text)


def unquoted(text: str) -> str:
    """A quotation's content. Any other text is left alone."""
    if not is_quoted(text):
        return text
    doubled = re.fullmatch(rf"[{SINGLE}]{{2}}(.*)[{SINGLE}]{{2}}", text)
    return (doubled[1] if doubled else text[1:-1]).strip()


def has_stray_quote(word: str) -> bool:
    """Whether a word that is no quotation begins or ends as one does."""
    ends = re.search(rf"[{DOUBLE}{BRACKETS}]$", word) and not re.search(rf"{QUOTATION}$", word)
    return bool(QUOTE_MARK.match(word) or ends) and not is_quoted(word)


def as_json(text: str) -> str:
    """With the quotes and minus signs that JSON has."""
    return re.sub(rf"(?<![^\s:,\[])[{DASHES}](?=\d)", "-", re.sub(f"[{DOUBLE}]", '"', text))
