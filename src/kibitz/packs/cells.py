"""What a cell means, once a spreadsheet's formatting is undone."""

import re
import unicodedata
from decimal import Decimal

from kibitz.packs.columns import Column

DATE = "#DATE! "
"""A workbook's date cell is read as this and the date. It matters only in a column that is used."""
UNCALCULATED = "#FORMULA!"
"""Likewise a formula with no saved result, which follows it."""
YES = ("yes", "true", "x", "✓", "vrai", "oui", "wahr", "ja", "igaz", "igen", "verdadeiro", "sim")
NO = ("no", "false", "faux", "non", "falsch", "nein", "hamis", "nem", "falso", "não")
SWITCHES = dict.fromkeys((*YES, "verdadero", "是"), "true") | dict.fromkeys((*NO, "否"), "false")

_MONTH = (
    "(jan|f[eé][bv]|m[aáä]r|[aá][pbv]r|m[aá][yij]|j[uú]i?[nl]|a[ugo][goû]|sz?e[pt]|o[cku]t|nov"
    "|d[eé][cz])[a-zé]{0,2}\\.?"
)
_DAY_AND_MONTH = (
    rf"(?i)\d\d?[-./]{_MONTH}([-./]\d{{2,4}})?|{_MONTH}[-./]\d\d?|(\d+年)?\d\d?月\d\d?日"
    r"|\d\d?/\d\d?/(\d\d|20\d\d)|\d\d\.\d\d\.(\d\d|20\d\d)|20\d\d[/.]\d\d?[/.]\d\d?\.?"
)
_FAULT = r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!|##+)|Err:\d{3}"
_DATE_MARK = re.compile("[-./月]")
_DOUBTFUL = re.compile(f"{_DAY_AND_MONTH}|{_FAULT}")


class CellError(ValueError):
    """The end of a sentence about a cell that cannot be trusted."""


def guarded(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it or we would doubt it.

    >>> guarded("=1+1"), guarded("-3")
    ("'=1+1", '-3')
    """
    return f"'{text}" if _needs_guard(text.lstrip("'")) else text


def unguarded(text: str) -> str:
    """The text that :func:`guarded` was given."""
    return text[1:] if text.startswith("'") and _needs_guard(text.lstrip("'")) else text


def _needs_guard(text: str) -> bool:
    if unicodedata.normalize("NFKC", text[:1]) in ("=", "+", "-", "@", "#"):
        return not re.fullmatch(r"[-+]\d+(\.\d+)?%?", text)
    return bool(_DOUBTFUL.fullmatch(text))


def understood(cell: str, column: Column, decimal_mark: str = ".") -> str:
    """The cell as Pydantic should see it. Raises ``CellError`` rather than guess."""
    if cell.startswith(UNCALCULATED):
        raise CellError("is a formula with no result. Open the workbook and save it again.")
    if cell[:1] in "#E" and re.fullmatch(_FAULT, cell):
        raise CellError(f"is the spreadsheet's error {cell}. Mend the formula, or type the value.")
    numeric = column.kind in (int, float, Decimal)
    if _DATE_MARK.search(cell) or cell.startswith(DATE):
        cell = _undated(cell, column, numeric)
    cell = unguarded(cell)
    if numeric:
        return cell if cell.isascii() and cell.isdecimal() else _number(cell, column, decimal_mark)
    if column.kind is bool:
        plain = unicodedata.normalize("NFKC", cell).lower()
        return SWITCHES.get(plain, re.sub(r"[.,]0+$", "", plain))
    if (choices := column.choices) and cell not in choices:
        plain = unicodedata.normalize("NFKC", cell).lower().replace(" ", "_")
        return next((choice for choice in choices if choice.lower() == plain), cell)
    if column.target and column.target.column == "id":
        return unicodedata.normalize("NFKC", cell)
    return cell


def _undated(cell: str, column: Column, numeric: bool) -> str:
    if getattr(column.kind, "__module__", "") == "datetime":
        return cell.removeprefix(DATE)
    stamp = numeric and re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:]+)?", cell)
    if stamp or cell.startswith(DATE) or re.fullmatch(_DAY_AND_MONTH, cell):
        advice = (
            "Format the cell as a number, and type one number in it."
            if numeric
            else "Format the cell as text, and type it again. If it is right, put ' before it."
        )
        raise CellError(
            f"is the date {cell.removeprefix(DATE)}: spreadsheets make dates of entries "
            f"such as 3/7. {advice}"
        )
    return cell


def _number(cell: str, column: Column, decimal_mark: str) -> str:
    text = re.sub("[\u2212\u2013]", "-", unicodedata.normalize("NFKC", cell)).removeprefix("'")
    if re.fullmatch(r"\d+ ?/ ?\w+", text):
        raise CellError(f"is {cell[:60]!r}, but takes one number. Each has a column of its own.")
    found = re.fullmatch(r"([-+]?)([\d.,][\d.,' \u2019]{0,30}?)([eE][-+]?\d\d?)? ?(%?)", text)
    if not found:
        return text
    sign, digits, exponent, percent = found.groups("")
    if not exponent:
        digits = _ungrouped(digits, column, decimal_mark)
    if not re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", digits):
        return text
    number = Decimal(sign + digits.replace(",", ".") + exponent)
    if percent:
        if column.kind is not int and column.bound("le") == 1:
            number /= 100
        elif not column.is_percentage or (column.kind is not int and column.bound("le") != 100):
            raise CellError(f"is {cell!r}, but takes a plain number. Leave out the percent sign.")
    return str(int(number)) if number == int(number) else f"{number:f}"


def _ungrouped(digits: str, column: Column, decimal_mark: str) -> str:
    """Without its thousands separators. ``7.000`` may be seven, or seven thousand."""
    found = re.fullmatch(r"([1-9]\d{0,2}([.,' \u2019])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?", digits)
    if not found:
        return digits
    whole, mark, fraction = found.groups("")
    large = whole.replace(mark, "") + fraction
    if fraction or mark not in ".," or whole.count(mark) > 1:
        return large
    small = Decimal(whole.replace(mark, "."))
    if column.kind is not int and mark == decimal_mark:
        return digits
    too_small = small < (column.bound("ge") or 0) or small % (column.bound("multiple_of") or 1)
    if column.kind is int and too_small:
        return large
    raise CellError(
        f"is {digits!r}, which could be {small.normalize():f} or {large}. "
        "Write it with no thousands separator, and not with three decimals."
    )
