"""Every game's calculators, as commands whose parameters come from their schemas."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any

from kibitz.chat.arguments import WHOLE_LINE, Given, read_arguments, stateless_call
from kibitz.chat.declarations import Option, Parameter, Signature, Summary
from kibitz.chat.dice_odds import odds_in_words
from kibitz.chat.matching import misread
from kibitz.chat.words import ChatWords
from kibitz.dice.calculator import DICE
from kibitz.engine import Calculator, MalformedAction
from kibitz.library import calculators
from kibitz.library.calculating import calculate
from kibitz.library.games import game_of_calculator
from kibitz.spelling import (
    NUMBER,
    as_json,
    folded,
    has_stray_quote,
    split,
    tokens,
    unquoted,
    whole_number,
    with_plain_sign,
)

LONGEST_FRACTION = 15
SEPARATORS = {"object": ";", "integer": r",;\s"}
MOST_ROWS = 1000
CUT = "…"

JsonSchema = Mapping[str, Any]


class Calculation:
    """One calculator, as a command."""

    def __init__(self, calculator: Calculator[Any]) -> None:
        self.calculator = calculator
        self._schema = calculator.input_type.model_json_schema()
        self._fields = self._properties(self._schema)
        required = self._schema.get("required", [])
        parameters = [self._parameter(name, name in required) for name in self._fields]
        self.signature = Signature(calculator.name, parameters, public=True)

    def _parameter(self, name: str, required: bool) -> Parameter:
        schema = self._fields[name]
        if "enum" in schema:
            options = [Option(value, str(value)) for value in schema["enum"]]
            return Parameter(name, "word", required, lambda _: options)
        if schema.get("type") == "boolean":
            return Parameter(name, "flag", required=False)
        if schema.get("type") == "integer":
            return Parameter(name, "number", required, signed=True)
        return Parameter(name, "word", required)

    def pattern(self, name: str) -> str:
        """How a list or a record is written short, such as ``name skill; …``."""
        schema = self._fields[name]
        if schema.get("type") == "array":
            fields = self._properties(self._plain(schema.get("items", {})))
            return f"{' '.join(fields)}; …" if fields else "a,b,…"
        if schema.get("type") == "object":
            return " ".join(self._properties(schema)) or "name:number,…"
        return ""

    def answer(self, values: Mapping[str, object], words: ChatWords) -> Summary:
        """The output, in words. This may take seconds."""
        given = {
            name: self._read(name, value, self._fields[name]) if isinstance(value, str) else value
            for name, value in values.items()
        }
        return self.summary(given, words)

    def summary(self, given: object, words: ChatWords) -> Summary:
        """The output for a whole input."""
        prefix = f"calc.{self.calculator.name}"
        output = calculate(self.calculator.name, given)
        exact = output.get("exact") is not False
        if self.calculator is DICE and isinstance(given, dict):
            return odds_in_words(given["roll"].strip(), output, words)
        lines, sections = [], []
        for key, value in output.items():
            label = words.text(f"{prefix}.{key}")
            if value and isinstance(value, dict | list) and not _is_word_list(value):
                sections.append((label, _first(_rows(value, words, exact))))
            elif value not in (None, [], {}) and (exact or key != "exact"):
                lines.append(words.fact(label, _text(value, words, exact)))
        title = (
            words.text(prefix) if exact else f"{words.text(prefix)} {words.text('site.estimate')}"
        )
        return Summary(title, lines, sections)

    def _read(self, name: str, text: str, schema: JsonSchema) -> object:
        """JSON, or the short form: records by ``;``, fields by spaces, maps as ``a:1,b:2``."""
        text, kind = text.strip(), schema.get("type")
        if kind in ("array", "object") and text.startswith(("[", "{")):
            return read_json(name, text)
        if kind == "array":
            item = self._plain(schema.get("items", {}))
            parts = split(text, SEPARATORS.get(item.get("type", ""), ","))
            return [self._read(name, part, item) for part in parts if part.strip()]
        if kind == "object" and "properties" in schema:
            return self._record(name, text, self._properties(schema))
        if kind == "object":
            pairs = (pair.rpartition(":") for pair in split(text, ",") if pair)
            return _once((unquoted(key.strip()), self._read(name, v, {})) for key, _, v in pairs)
        if has_stray_quote(text):
            raise misread("stray_quote", text)
        if kind != "string" and NUMBER.match(text):
            number = whole_number(text)
            return with_plain_sign(text) if number is None else number
        return None if text == "null" else unquoted(text)

    def _record(self, name: str, text: str, fields: Mapping[str, JsonSchema]) -> object:
        spelt = {folded(each): each for each in fields}
        named = [(spelt.get(folded(t.name), t.name), t.value) for t in tokens(text) if t.name]
        unnamed = [token.value for token in tokens(text) if not token.name]
        left = [each for each in fields if each not in dict(named)]
        if unnamed[len(left) :]:
            raise misread("extra_argument", unnamed[len(left)], usage=" ".join(fields))
        given = _once([*zip(left, unnamed, strict=False), *named])
        return {key: self._read(name, unquoted(v), fields.get(key, {})) for key, v in given.items()}

    def _properties(self, schema: JsonSchema) -> dict[str, JsonSchema]:
        return {name: self._plain(each) for name, each in schema.get("properties", {}).items()}

    def _plain(self, schema: JsonSchema) -> JsonSchema:
        """With a reference followed, and of several types the first."""
        if "$ref" in schema:
            return self._plain(self._schema["$defs"][schema["$ref"].rpartition("/")[2]])
        return self._plain(schema["anyOf"][0]) if "anyOf" in schema else schema


@cache
def calculations() -> dict[str, Calculation]:
    """Every calculator, by its full name."""
    return {each.name: Calculation(each) for each in calculators()}


def work_out(name: str, typed: str, given: Given, language: str) -> Summary:
    """A calculator's answer to some arguments, or to a whole input as JSON."""
    calculation = calculations()[name]
    words = ChatWords(game_of_calculator(name), language)
    typed = str(given.get(WHOLE_LINE, typed))
    if typed.startswith("{"):
        return calculation.summary(read_json(name, typed), words)
    if name == DICE.name and (typed or "roll" in given):
        written = f"{given.get('roll', typed)},{given.get('against', '')}"
        first, *rivals = [each for each in re.split(r"[,;]| vs\.? ", written) if each.strip()] or [
            ""
        ]
        return calculation.summary({"roll": first, "against": [*map(str.strip, rivals)]}, words)
    call = stateless_call(words)
    read_arguments(calculation.signature, typed, given, call, words)
    return calculation.answer(call.values, words)


def read_json(name: str, text: str) -> object:
    """An argument that is written as JSON, perhaps with a phone's quotes."""
    for spelling in (text, as_json(text)):
        with suppress(ValueError, RecursionError):
            return json.loads(spelling, object_pairs_hook=_once)
    raise MalformedAction("argument_not_json", field=name)


def _once(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for name, value in pairs:
        if name in found:
            raise misread("given_twice", name)
        found[name] = value
    return found


def _first(rows: Iterator[str]) -> list[str]:
    """As many as a chat has room for, and a mark if there are more."""
    first = list(islice(rows, MOST_ROWS + 1))
    return [*first[:MOST_ROWS], CUT] if first[MOST_ROWS:] else first


def _is_word_list(value: object) -> bool:
    return isinstance(value, list) and not any(" " in str(each) for each in value)


def _rows(value: dict[str, Any] | list[Any], words: ChatWords, exact: bool) -> Iterator[str]:
    if isinstance(value, list):
        return (_text(each, words, exact) for each in value)
    return (words.fact(name, _text(each, words, exact)) for name, each in value.items())


def _text(value: object, words: ChatWords, exact: bool) -> str:
    if isinstance(value, bool):
        return words.text("site.yes" if value else "site.no")
    if isinstance(value, dict):
        shown = (
            f"{name} {_text(each, words, exact)}"
            for name, each in value.items()
            if each is not None
        )
        return ", ".join(shown)
    if isinstance(value, list):
        return " · ".join(_text(each, words, exact) for each in value)
    if isinstance(value, str) and re.fullmatch(r"-?\d+/[1-9]\d*", value):
        fraction = f" ({value})" if exact and len(value) <= LONGEST_FRACTION else ""
        seems_whole = round(Fraction(value), 3).denominator == 1
        return ("≈" if seems_whole else "") + words.decimal(Fraction(value), 3) + fraction
    return str(value)
