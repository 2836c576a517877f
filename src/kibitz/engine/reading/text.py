"""Bytes into text. An old code page is accepted only if it alone spells the file's words.

A table has a few accented letters among thousands of plain ones, which is too few for a
statistical detector: it would turn "propulsão" into "propulsăo" and say nothing.
"""

import codecs
import re
import unicodedata
from contextlib import suppress

from kibitz.engine.errors import InputError

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
ALPHABETS = {
    "cp1252": ("àâæçéèêëîïôœùûüÿ", "áàâãçéêíóôõúüºª", "áéíñóúüºª", "äöüßé", "àèéìòóù", "åäöæøé"),
    "cp1250": ("áéíóöőúüű", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "čćđšž", "ăâîşţ"),
}
PAGE_NAMES = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "cp950": "Big5"}
PUNCTUATION = "\xa0«»‘’‚“”„–—…•·×÷°±§©®™€£¿¡"  # noqa: RUF001
MISSPELT = (
    r"õ(?!e)|ã(?![oes]|\b)|ăo|ń[aeiouáéíóú]|ñ(?![aeiouáéíóú])|\bè\w|ù\w|ì\w|\wč\w*é|[aeiouy]ć\w"
)
"""Where a letter does not stand in the languages that have it, though its twin's byte may."""
COMMON_BIG5 = (b"\xa1\x40", b"\xc6\x7e")
SAVE_AS = 'Save the file as "CSV UTF-8", or use a workbook.'


def decode(name: str, data: bytes) -> str:
    """The text of a file, with ``\\n`` at the end of each line."""
    mark, encoding = encoding_of(name, data)
    try:
        text = data.removeprefix(mark).decode(encoding)
    except UnicodeDecodeError as error:
        raise _unknown(name, data, error.start) from None
    text = re.sub(r"\r{0,2}\n|\r", "\n", text).replace("\ufeff", "").rstrip("\0\x1a")
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    if "\0" in text:
        raise InputError("bad_pack", f"{name} is not text. {SAVE_AS}")
    return text


def encoding_of(name: str, data: bytes) -> tuple[bytes, str]:
    """A file's byte order mark, if it has one, and its encoding."""
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return mark, encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return b"", "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return b"", _code_page(name, data, error.start)
    return b"", "utf-8"


def _code_page(name: str, data: bytes, first: int) -> str:
    readings: dict[str, str] = {}
    for page in PAGE_NAMES:
        with suppress(UnicodeDecodeError):
            text = data.decode(page)
            if _is_chinese(text) if page == "cp950" else _is_spelt(text, ALPHABETS[page]):
                readings[page] = text
    if not readings:
        raise _unknown(name, data, first)
    in_one_language = {
        page: text
        for page, text in readings.items()
        if page == "cp950" or _fits(text, ALPHABETS[page])
    }
    (page, text), *others = (in_one_language or readings).items()
    for other_page, other in others:
        for line, pair in enumerate(zip(text.splitlines(), other.splitlines(), strict=False), 1):
            words = zip(*(re.split(r"[\s,;|]", each) for each in pair), strict=False)
            if differing := next((two for two in words if two[0] != two[1]), None):
                raise InputError(
                    "bad_pack",
                    f'{name}, line {line}: this could be "{differing[0][:60]}" '
                    f'({PAGE_NAMES[page]}) or "{differing[1][:60]}" ({PAGE_NAMES[other_page]}). '
                    f"{SAVE_AS}",
                )
    return page


def _fits(text: str, alphabets: tuple[str, ...]) -> bool:
    letters = {each for each in set(text.lower()) if not each.isascii()} - set(PUNCTUATION)
    return any(letters <= set(alphabet) for alphabet in alphabets)


def _is_spelt(text: str, alphabets: tuple[str, ...]) -> bool:
    """Whether each word could be one of some language that the code page serves."""
    if re.search(r"[^\W\d][«‚„•×÷±§©€£¿¡]|[^\W\d][»‘“”™®°…][a-z]", text):  # noqa: RUF001
        return False
    for word in set(re.findall(rf"[^\0-@\[-`{{-\x7f{PUNCTUATION}]+", text)):
        if word.isascii():
            continue
        cased = word.isupper() or all(c.isascii() or not c.isupper() for c in word[1:])
        latin = len(word) < 3 or re.search("[A-Za-z]", word)
        if not (cased and latin and _fits(word, alphabets)) or re.search(MISSPELT, word.lower()):
            return False
    return True


def _is_chinese(text: str) -> bool:
    """An accent and the letter after it also make a Big5 character, but a lone or a rare one."""
    wide = re.findall(r"[^\0-\x7f]", text)
    low, high = COMMON_BIG5
    common = sum(low <= each.encode("cp950", "replace") <= high for each in wide)
    lone = len(re.findall(r"[A-Za-z][^\0-\x7f](?![^\0-\x7f])|(?<![^\0-\x7f])[^\0-\x7f][a-z]", text))
    return common >= 0.9 * len(wide) and lone <= len(wide) / 4


def _unknown(name: str, data: bytes, at: int) -> InputError:
    line = len(data[: at + 1].splitlines())
    return InputError(
        "bad_pack",
        f"{name}, line {line}: this is not plainly UTF-8, UTF-16, Windows-1252, Windows-1250 "
        f"or Big5. {SAVE_AS}",
    )
