"""``kibitz calc``, whose flags come from the calculator's schema."""

import argparse
import codecs
import io
import json
import shlex
import sys
from collections.abc import Iterator
from typing import Any

from kibitz.cli.values import parse_value
from kibitz.dice.calculator import DICE
from kibitz.engine import Calculator, InputError, Refusal
from kibitz.library import calculators, find_calculator
from kibitz.library.games import game_of_calculator

LONGEST_LINE = 1_000_000


def run(args: list[str]) -> int:
    """Run the calculator that ``args`` names. Returns the exit status."""
    if args[:1] == ["--jsonl"] and len(args) > 1:
        args = [args[1], args[0], *args[2:]]
    if not args or args[0] in ("-h", "--help"):
        print("Usage: kibitz calc NAME [flags | --jsonl]\n\nCalculators, each with an example:")
        for each in calculators():
            print(f"  kibitz calc {each.name} {_example(each)}")
        return 0
    calculator = find_calculator(args[0])
    if args[1:] == ["--jsonl"]:
        return _answer_lines(calculator)

    from kibitz.cli.calc_output import print_calculation, print_dice
    from kibitz.library.messages import Messages

    messages = Messages(game_of_calculator(calculator.name))
    parser = _parser(calculator, messages.texts)
    flags = vars(parser.parse_args(args[1:]))
    if flags.pop("jsonl", False):
        parser.error("--jsonl reads its inputs from stdin, and takes no other flag")
    as_json = flags.pop("json", False)
    if rolls := [*filter(None, [flags.get("roll")]), *flags.pop("rolls", ())] * (
        calculator is DICE
    ):
        flags |= {"roll": rolls[0], "against": [*rolls[1:], *flags.get("against", ())]}
    output = _answer(calculator, flags)
    if as_json:
        print(json.dumps(output))
    elif calculator is DICE:
        print_dice(flags["roll"], output)
    else:
        print_calculation(calculator.name, output, messages)
    return 0


def _answer(calculator: Calculator[Any], data: object) -> dict[str, Any]:
    try:
        return calculator(data)
    except Refusal as refusal:
        from kibitz.library.messages import Messages

        problem = Messages().text(f"refusal.{refusal.code}", refusal.details)
        raise InputError(refusal.code, problem) from None


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _example(calculator: Calculator[Any]) -> str:
    return " ".join(
        f"{_flag(name)} {shlex.quote(value if isinstance(value, str) else json.dumps(value))}"
        for name, value in calculator.example.items()
    )


def _parser(calculator: Calculator[Any], texts: dict[str, Any]) -> argparse.ArgumentParser:
    name = calculator.name
    parser = argparse.ArgumentParser(
        prog=f"kibitz calc {name}",
        description=texts.get(f"calc.{name}.about"),
        epilog=f"Example: kibitz calc {name} {_example(calculator)}",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    fields = calculator.input_type.model_json_schema()["properties"]
    if calculator is DICE:
        del fields["against"]
        parser.add_argument("rolls", nargs="*", metavar="ROLL", help="One, or several to compare")
        parser.add_argument("--against", action="append", metavar="ROLL", help="One more")
    for field, schema in fields.items():
        about = str(texts.get(f"calc.{name}.{field}", "")).replace("%", "%%")
        parser.add_argument(
            *dict.fromkeys([_flag(field), f"--{field}"]),
            dest=field,
            type=str if schema.get("type") == "string" else parse_value,
            metavar="|".join(map(str, schema.get("enum", []))) or None,
            help=f"{about} (default: {schema['default']})" if "default" in schema else about,
            **({"nargs": "?", "const": True} if schema.get("type") == "boolean" else {}),  # type: ignore[arg-type]
        )
    parser.add_argument("--json", action="store_true", help="Print JSON")
    parser.add_argument("--jsonl", action="store_true", help="One input and one output a line")
    return parser


def _answer_lines(calculator: Calculator[Any]) -> int:
    """A bad line gets an error in its place, so that outputs stay in step with inputs."""
    status = 0
    for number, line in enumerate(_lines(), 1):
        if line.isspace():
            continue
        try:
            output = _answer(calculator, _parse_line(line))
        except InputError as error:
            output = {"code": error.code, "message": f"Line {number}: {error}"}
            print(f"kibitz: {output['message']}", file=sys.stderr)
            status = 2
        print(json.dumps(output), flush=True)
    return status


def _lines() -> Iterator[str]:
    stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(stream, "utf-16" if utf16 else "utf-8-sig")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE:
                raise InputError("bad_input", f"A line is over {LONGEST_LINE:,} characters long.")
            yield line
    except UnicodeDecodeError:
        raise InputError("bad_input", "The input is not UTF-8. Save it as UTF-8.") from None


def _parse_line(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "bad_input", f"This is not JSON: {getattr(error, 'msg', error)}."
        ) from None
