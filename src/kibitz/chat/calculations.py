"""Every game's calculators, as commands whose parameters come from their schemas."""

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from kibitz.chat.arguments import NUMBER
from kibitz.chat.lines import tokens
from kibitz.chat.words import ChatWords
from kibitz.engine import Calculator, MalformedAction
from kibitz.engine.commands import Board, Option, Parameter, Signature

FRACTION = re.compile(r"-?\d+(/\d+)?")
LONGEST_FRACTION = 15
SEPARATORS = {"object": ";", "integer": r"[,\s]"}

JsonSchema = Mapping[str, Any]


class Calculation:
    """One calculator, as a command."""

    def __init__(self, calculator: Calculator[Any]) -> None:
        self.calculator = calculator
        self.game_id = calculator.name.partition(".")[0]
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
        return Parameter(name, "number" if schema.get("type") == "integer" else "word", required)

    def pattern(self, name: str) -> str:
        """How a list or a record is written short, such as ``name skill; …``."""
        schema = self._fields[name]
        if schema.get("type") == "array":
            fields = self._properties(self._plain(schema.get("items", {})))
            return f"{' '.join(fields)}; …" if fields else "a,b,…"
        if schema.get("type") == "object":
            return " ".join(self._properties(schema)) or "name:number,…"
        return ""

    def answer(self, values: Mapping[str, object], words: ChatWords) -> Board:
        """The output, in words. This may take seconds."""
        given = {
            name: self._read(name, value, self._fields[name]) if isinstance(value, str) else value
            for name, value in values.items()
        }
        return self.board(given, words)

    def board(self, given: object, words: ChatWords) -> Board:
        """The output for a whole input."""
        prefix = f"calc.{self.calculator.name}"
        lines, sections = [], []
        for key, value in self.calculator(given).items():
            label = words.text(f"{prefix}.{key}")
            if value and isinstance(value, dict | list) and not _is_word_list(value):
                sections.append((label, list(_rows(value, words))))
            elif value not in (None, [], {}):
                lines.append(words.fact(label, _text(value, words)))
        return Board(words.text(prefix), lines, sections)

    def _read(self, name: str, text: str, schema: JsonSchema) -> object:
        """JSON, or the short form: records by ``;``, fields by spaces, maps as ``a:1,b:2``."""
        text, kind = text.strip(), schema.get("type")
        if kind in ("array", "object") and text.startswith(("[", "{")):
            return read_json(name, text)
        if kind == "array":
            item = self._plain(schema.get("items", {}))
            parts = re.split(SEPARATORS.get(item.get("type", ""), ","), text)
            return [self._read(name, part, item) for part in parts if part.strip()]
        if kind == "object" and "properties" in schema:
            return self._record(name, text, self._properties(schema))
        if kind == "object":
            pairs = (pair.rpartition(":") for pair in text.split(",") if pair.strip())
            return {key.strip(): self._read(name, value, {}) for key, _, value in pairs}
        if kind != "string" and NUMBER.fullmatch(text):
            return int(text)
        return None if text == "null" else text

    def _record(self, name: str, text: str, fields: Mapping[str, JsonSchema]) -> object:
        record, unnamed = {}, iter(fields)
        for token in tokens(text):
            key = token.name or next(unnamed, token.text)
            record[key] = self._read(name, token.text, fields.get(key, {}))
        return record

    def _properties(self, schema: JsonSchema) -> dict[str, JsonSchema]:
        return {name: self._plain(each) for name, each in schema.get("properties", {}).items()}

    def _plain(self, schema: JsonSchema) -> JsonSchema:
        """With a reference followed, and of several types the first."""
        if "$ref" in schema:
            return self._plain(self._schema["$defs"][schema["$ref"].rpartition("/")[2]])
        return self._plain(schema["anyOf"][0]) if "anyOf" in schema else schema


def read_json(name: str, text: str) -> object:
    """An argument that is written as JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise MalformedAction("argument_not_json", field=name) from None


def _is_word_list(value: object) -> bool:
    return isinstance(value, list) and not any(" " in str(each) for each in value)


def _rows(value: dict[str, Any] | list[Any], words: ChatWords) -> Iterator[str]:
    if isinstance(value, list):
        return (_text(each, words) for each in value)
    chances = all(isinstance(each, str) and FRACTION.fullmatch(each) for each in value.values())
    shown = (words.percent(Fraction(v)) if chances else _text(v, words) for v in value.values())
    return map(words.fact, value, shown)


def _text(value: object, words: ChatWords) -> str:
    if isinstance(value, bool):
        return words.text("site.yes" if value else "site.no")
    if isinstance(value, dict):
        shown = (f"{name} {_text(each, words)}" for name, each in value.items() if each is not None)
        return ", ".join(shown)
    if isinstance(value, list):
        return " · ".join(_text(each, words) for each in value)
    if isinstance(value, str) and re.fullmatch(r"-?\d+/[1-9]\d*", value):
        exact = f" ({value})" if len(value) <= LONGEST_FRACTION else ""
        return words.decimal(Fraction(value), 3) + exact
    return str(value)
