"""From what was typed to the values of a command's parameters."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kibitz.chat.lines import PREFIX, Token, folded, tokens, unquoted
from kibitz.chat.words import ChatWords
from kibitz.engine import MalformedAction, Refusal
from kibitz.engine.commands import Call, Option, Parameter, Signature

LONGEST_ECHO = 60
MOST_LISTED = 12
MOST_WORDS = 6
NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
YES, NO = "chat.yes", "chat.no"
BEFORE_HINT = " · "

Given = Mapping[str, str | int | bool]


def read_arguments(
    signature: Signature, typed: str, given: Given, call: Call[Any], words: ChatWords
) -> None:
    """Fill ``call.values`` from a line of text, and from arguments that came with their names."""
    left, named = [], dict(given)
    for token in tokens(typed):
        if parameter := token.name and _called(token.name, signature, words):
            named[parameter.name] = token.text
        else:
            left.append(token)
    for parameter in sorted(signature.parameters, key=lambda each: each.kind != "tag"):
        if parameter.name in named:
            call.values[parameter.name] = _value(parameter, named[parameter.name], call, words)
        elif parameter.kind == "flag":
            _take_flag(parameter, left, call, words)
    skipped = None
    for parameter in signature.parameters:
        if parameter.name in named or parameter.kind in ("flag", "tag"):
            continue
        if left and not parameter.named:
            try:
                call.values[parameter.name] = _take(parameter, left, call, words)
                skipped = None
            except Refusal as refusal:  # the word may be meant for a later parameter
                if parameter.required:
                    raise
                skipped = skipped or refusal
        elif parameter.required:
            raise MalformedAction(
                "missing_argument", field=parameter.name, usage=usage(signature, words)
            )
    if left:
        raise skipped or MalformedAction(
            "extra_argument", value=left[0].typed[:LONGEST_ECHO], usage=usage(signature, words)
        )


def _called(name: str, signature: Signature, words: ChatWords) -> Parameter | None:
    for parameter in signature.parameters:
        if folded(name) in map(folded, words.names(f"parameter.{parameter.name}")):
            return parameter
    return None


def _take_flag(parameter: Parameter, left: list[Token], call: Call[Any], words: ChatWords) -> None:
    names = [folded(name) for name in words.names(f"parameter.{parameter.name}")]
    for token in left:
        if folded(token.typed) in names and not token.quoted:
            call.values[parameter.name] = True
            left.remove(token)
            return


def _take(parameter: Parameter, left: list[Token], call: Call[Any], words: ChatWords) -> object:
    """Use up the first tokens. A name of several words needs no quotes, if it is an option."""
    count = len(left) if parameter.kind == "text" else 1
    if parameter.kind == "word" and parameter.options and not left[0].quoted:
        options, known = parameter.options(call), _exactly if parameter.free else matching
        for several in range(min(len(left), MOST_WORDS), 1, -1):
            signed = any(token.typed.startswith(("+", "-")) for token in left[1:several])
            if not signed and known(_joined(left[:several]), options):
                count = several
                break
    value = _value(parameter, _joined(left[:count]), call, words)
    del left[:count]
    return value


def _joined(some: Sequence[Token]) -> str:
    return unquoted(" ".join(token.typed for token in some))


def _value(parameter: Parameter, typed: object, call: Call[Any], words: ChatWords) -> object:
    text = str(typed).strip()
    if parameter.kind == "flag":
        either = [Option(int(key == YES), key, words.names(key)) for key in (YES, NO)]
        return bool(typed if isinstance(typed, bool) else chosen(parameter.name, text, either))
    if parameter.kind == "number":
        if not NUMBER.fullmatch(text):
            raise MalformedAction("needs_number", field=parameter.name)
        return int(text)
    if parameter.options is None:
        return text
    options = parameter.options(call)
    text = _without_hint(text, options)
    if parameter.many:
        parts = [part.strip() for part in text.split(",") if part.strip()]
        names = [n for part in parts for n in ([part] if matching(part, options) else part.split())]
        return [chosen(parameter.name, name, options) for name in names]
    known = matching if parameter.kind == "tag" else _exactly
    if parameter.free and not known(text, options):
        return text
    return chosen(parameter.name, text, options)


def _without_hint(text: str, options: Sequence[Option]) -> str:
    """Discord sometimes sends a choice as it was shown, hint and all."""
    shown, hinted = text + BEFORE_HINT, (each.label for each in options if each.hint)
    labels = [label for label in hinted if shown.startswith(label + BEFORE_HINT)]
    return max(labels, key=len, default=text)


def chosen(field: str, typed: str, options: Sequence[Option]) -> int | str:
    """The one option that the text names."""
    found = matching(typed, options) if typed else []
    if len(found) == 1:
        return found[0].value
    listed = [option.label for option in found or options]
    shown = ", ".join(listed[:MOST_LISTED]) + ("…" if len(listed) > MOST_LISTED else "")
    code = "ambiguous" if found else "no_such_option" if options else "no_options"
    raise MalformedAction(code, field=field, value=typed[:LONGEST_ECHO], options=shown)


def matching(typed: str, options: Sequence[Option]) -> list[Option]:
    """Those that the text names, or failing that those with a word that it begins."""
    start = f" {folded(typed)}"
    return _exactly(typed, options) or [
        option for option in options if any(start in f" {name}" for name in _names(option))
    ]


def _exactly(typed: str, options: Sequence[Option]) -> list[Option]:
    return [option for option in options if option.label == typed][:1] or [
        option for option in options if folded(typed) in _names(option)
    ]


def _names(option: Option) -> list[str]:
    return [folded(name) for name in (option.label, *option.aliases)]


def completions(
    signature: Signature, focus: str, given: Given, call: Call[Any], words: ChatWords
) -> list[Option]:
    """The options for the argument that is being typed, given the others so far."""
    wanted = next(each for each in signature.parameters if each.name == focus)
    for parameter in sorted(signature.parameters, key=lambda each: each.kind != "tag"):
        if parameter.name in given and parameter is not wanted:
            try:
                call.values[parameter.name] = _value(parameter, given[parameter.name], call, words)
            except Refusal:
                continue
    typed = str(given.get(focus, ""))
    done, comma, typed = typed.rpartition(",") if wanted.many else ("", "", typed)
    options = wanted.options(call) if wanted.options else ()
    typed = _without_hint(typed, options)
    found = [each for each in options if any(folded(typed) in name for name in _names(each))]
    return [replace(each, label=f"{done}, {each.label}") for each in found] if comma else found


def usage(signature: Signature, words: ChatWords) -> str:
    """How to type a command, such as ``$attack TARGET [WITH] [#AS]``."""
    parts = [PREFIX + words.names(f"command.{signature.name}")[0]]
    for parameter in sorted(signature.parameters, key=lambda each: each.kind == "tag"):
        name = words.names(f"parameter.{parameter.name}")[0]
        shown = {"flag": name, "tag": f"#{name.upper()}"}.get(parameter.kind, name.upper())
        shown = f"{name}=…" if parameter.named else shown
        parts.append(shown if parameter.required else f"[{shown}]")
    return " ".join(parts)
