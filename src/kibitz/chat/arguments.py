"""Which words of a line belong to which parameter. Each belongs to one, or the line is refused."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kibitz.chat.declarations import Call, Option, Parameter, Signature
from kibitz.chat.lines import PREFIX
from kibitz.chat.matching import MOST_WORDS, OptionNames, misread
from kibitz.chat.values import ValueReader
from kibitz.chat.words import ChatWords
from kibitz.engine import SPECTATOR, Action, MalformedAction, Refusal
from kibitz.errors import NotFound
from kibitz.spelling import (
    NUMBER,
    SIGN,
    Token,
    folded,
    is_quoted,
    normalised,
    split,
    tokens,
    unquoted,
    with_plain_sign,
    without_last_stop,
)

WHOLE_LINE = ""
"""Among arguments that came with their names, the key of some that are written as a line."""
LONGEST_LINE = 600
"""In words."""
NOT_ITS_WORD = ("no_such_option", "no_options", "not_a_number", "not_dice", "unknown_argument")
TO_THE_END = ("text", "ratings", "records")
OPERATOR = "[*/\u00d7\u00f7<>=^%]"
ARITHMETIC = re.compile(
    rf"[+\u2795\ufe62]|(?:{SIGN}|{OPERATOR}|[a-zA-Z!])\d|^\W*{SIGN}\w|^[kd][hl]$|^{SIGN}$"
)
"""Found in a word that reads as a bonus or as dice: ``(+50)``, ``-STR``, ``x2``, ``kh3``."""
FIGURE = re.compile(rf"\(?[\d.,]+[),;]*|(?:{OPERATOR}|[x!])+")
"""A word that would seem to go on from the number before it."""

Given = Mapping[str, str | int | bool]


@dataclass(frozen=True)
class Word:
    """A token that came with no parameter's name."""

    token: Token
    loose: bool = False
    """Whether it follows a name with no quotes, of which it could be the rest."""

    @property
    def typed(self) -> str:
        """As it stood in the line."""
        return self.token.typed


def read_arguments(
    signature: Signature, typed: str, given: Given, call: Call[Any], words: ChatWords
) -> None:
    """Fill ``call.values`` from a line of text, and from arguments that came with their names."""
    named = {name: _as_text(value) for name, value in given.items()}
    typed = named.pop(WHOLE_LINE, typed)
    ArgumentReader(signature, call, words).read(typed, named)


def stateless_call(words: ChatWords) -> Call[Any]:
    """A call that only holds arguments and answers."""

    def play(_action: Action) -> None:
        raise NotFound("no_table_here")

    return Call[Any](None, SPECTATOR, "", words, play)


def read_settings(text: str) -> dict[str, object]:
    """Any number of ``name=value``, whatever the names."""
    settings: dict[str, object] = {}
    for token in tokens(normalised(text)):
        if token.name is None:
            raise misread("not_an_option", token.typed)
        if token.name.lower() in map(str.lower, settings):
            raise misread("given_twice", token.name)
        value = unquoted(token.value.rstrip(",;"))
        settings[token.name] = with_plain_sign(value) if NUMBER.match(value) else value
    return settings


def _as_text(value: str | int | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else normalised(str(value))


class ArgumentReader:
    """Gives words to the parameters in turn, each taking the longest name that it knows."""

    def __init__(self, signature: Signature, call: Call[Any], words: ChatWords) -> None:
        self._signature, self._call, self._words = signature, call, words
        self._values = ValueReader(signature, call, words)
        self._named: dict[str, str] = {}
        self._spelt = {
            folded(name): each
            for each in reversed(signature.parameters)
            for name in words.names(f"parameter.{each.name}")
        }

    def read(self, typed: str, named: Mapping[str, str]) -> None:
        """Fill in the call's values."""
        parameters = self._signature.parameters
        for name in named.keys() - {each.name for each in parameters}:
            raise self._refusal("unknown_argument", name)
        self._named = dict(named)
        found = tokens(without_last_stop(typed))
        if found[LONGEST_LINE:]:
            raise misread("list_too_long", found[LONGEST_LINE].typed, count=LONGEST_LINE)
        left = self._without_named(found)
        for each in parameters:
            if each.kind in ("tag", "flag") and each.name in self._named:
                self._call.values[each.name] = self._values.read(each, self._named[each.name])
        self._read_from([each for each in parameters if each.kind not in ("tag", "flag")], left)

    def _without_named(self, found: list[Token]) -> list[Word]:
        left, loose = [], False
        tagged = any(each.kind == "tag" for each in self._signature.parameters)
        while found:
            token = found.pop(0)
            parameter = self._spelt.get(folded(token.name)) if token.name else None
            if parameter is None:
                if tagged and re.match(r"#\D", token.typed):
                    raise misread("misplaced_tag", token.typed)
                if token.typed.endswith("=") and folded(token.typed) in self._spelt:
                    raise self._missing(self._spelt[folded(token.typed)])
                left.append(Word(token, loose))
                loose = False
                continue
            if parameter.name in self._named:
                raise misread("given_twice", token.name or "")
            value = token.value
            while found and not found[0].name and _runs_on(parameter, value, found[0].typed):
                value += " " + found.pop(0).typed
            self._named[parameter.name] = value.rstrip(",;")
            loose = (parameter.many or _is_free(parameter)) and not token.quoted
        return left

    def _read_from(
        self, parameters: Sequence[Parameter], left: Sequence[Word], strict: bool = True
    ) -> None:
        """If ``strict``, a line that could be read in another way too is refused."""
        skipped = None
        for at, parameter in enumerate(parameters):
            if parameter.name in self._named:
                if parameter.kind in ("ratings", "records"):
                    self._check_holds_no_flag(parameter, self._named[parameter.name])
                value = self._values.read(parameter, self._named[parameter.name])
                self._call.values[parameter.name] = value
                continue
            left = left if parameter.named else self._without_flags(parameter, left)
            if parameter.named or not left:
                if parameter.required:
                    raise self._missing(parameter)
                continue
            try:
                count = self._span(parameter, left)
                value = self._value(parameter, left[:count])
            except Refusal as refusal:  # the word may be meant for a later parameter
                if parameter.required or refusal.code not in NOT_ITS_WORD:
                    raise
                skipped = skipped or refusal
                continue
            if strict and parameter.options and parameter.kind not in TO_THE_END:
                self._check_no_other_reading(parameter, parameters[at + 1 :], left, count)
            self._call.values[parameter.name] = value
            left, skipped = self._after(parameter, left, count), None
        if extra := [word for word in left if not self._take_flag(word)]:
            if extra[0].token.name:
                raise self._refusal("unknown_argument", extra[0].token.name)
            raise skipped or self._refusal("extra_argument", extra[0].typed)

    def _span(self, parameter: Parameter, left: Sequence[Word]) -> int:
        """How many of the first words are the parameter's. A known name needs no quotes."""
        if parameter.kind in TO_THE_END or (parameter.kind == "number" and parameter.many):
            return len(left)
        count = 1
        while left[count:] and _runs_on(parameter, left[count - 1].typed, left[count].typed):
            count += 1
        if count > 1 or left[0].token.quoted or not parameter.options or parameter.many:
            return count
        if parameter.kind == "number" and NUMBER.fullmatch(left[0].typed):
            return 1
        names = self._values.names(parameter)
        for several in range(min(len(left), MOST_WORDS), 1, -1):
            some = left[:several]
            if not re.search(r"\w", some[-1].typed) or any(w.token.quoted for w in some):
                continue
            loosely = parameter.abbreviated or not (parameter.free or any(map(self._flag, some)))
            if (names.matching if loosely else names.exactly)(_joined(some)):
                return several
        return 1

    def _value(self, parameter: Parameter, some: Sequence[Word]) -> object:
        text = _joined(some)
        self._check_holds_no_flag(parameter, text)
        if parameter.kind == "text" and _is_free(parameter):
            self._check_is_prose(parameter, some)
        elif parameter.kind not in TO_THE_END:
            if some[0].token.name and not self._values.names(parameter).exactly(text):
                raise self._refusal("unknown_argument", some[0].token.name)
            text = text.rstrip(",;:") or text
        return self._values.read(parameter, text, some[0].loose)

    def _after(self, parameter: Parameter, left: Sequence[Word], count: int) -> Sequence[Word]:
        rest, last = left[count:], left[count - 1]
        closed = last.token.quoted or last.typed.endswith((",", ";", ":"))
        if not rest or closed or not _is_free(parameter):
            return rest
        known = self._values.names(parameter).exactly(_joined(left[:count]))
        return rest if known else [replace(rest[0], loose=True), *rest[1:]]

    def _check_is_prose(self, parameter: Parameter, some: Sequence[Word]) -> None:
        """In a command with numbers, none of them may slip into a title."""
        if not any(each.kind in ("number", "dice") for each in self._signature.parameters):
            return
        if self._values.names(parameter).exactly(_joined(some)):
            return
        for at, word in enumerate(some):
            if word.token.name:
                raise self._refusal("unknown_argument", word.token.name)
            typed = word.typed
            if re.fullmatch(SIGN, typed) and some[at + 1 :]:  # before a word, it is only a dash
                typed = _joined(some[at : at + 2])
            sums = ARITHMETIC.search(typed) or re.match(rf"{SIGN} \d", typed)
            if not word.token.quoted and (sums or (at == 0 and FIGURE.fullmatch(typed))):
                raise misread("number_in_text", typed, field=parameter.name)

    def _check_holds_no_flag(self, parameter: Parameter, text: str) -> None:
        """Without quotes, a flag's word is mere text only in the midst of prose."""
        pieces = [each for each in split(text, r",;\s") if re.search(r"\w", each)]
        prose = parameter.kind == "text" and _is_free(parameter)
        for piece in pieces[-1:] if prose else pieces:
            flag = None if is_quoted(piece) else self._spelt.get(folded(piece))
            if flag and flag.kind == "flag" and not (prose and self._is_given(flag)):
                raise misread("flag_or_text", piece)

    def _check_no_other_reading(
        self, parameter: Parameter, later: Sequence[Parameter], left: Sequence[Word], count: int
    ) -> None:
        """The last words of a name, or the start of one, may be meant for a later parameter."""
        names, typed = self._values.names(parameter), _joined(left[:count])
        meant, whole = names.matching(unquoted(typed)), bool(names.exactly(unquoted(typed)))
        for fewer in range(count - 1, 0, -1) if meant and not parameter.many else ():
            other = names.exactly(_joined(left[:fewer]))
            rival = (other or parameter.free) and not (whole and other == meant)
            if rival and self._reads_too(parameter, later, left, fewer):
                raise misread("two_readings", left[fewer].typed, meant=meant[0].label)
        following = [each for each in later if not each.named and each.name not in self._named]
        if meant and not whole and not parameter.required and following:
            rest = [
                w for w in left[count:] if not (w.token.quoted or w.token.name or self._flag(w))
            ]
            as_prose = _is_free(following[0]) and rest
            if as_prose or self._values.names(following[0]).exactly(typed):
                raise misread("two_readings", typed, meant=meant[0].label)

    def _reads_too(
        self, parameter: Parameter, later: Sequence[Parameter], left: Sequence[Word], count: int
    ) -> bool:
        trial = ArgumentReader(self._signature, replace(self._call, values={}), self._words)
        trial._named = self._named
        trial._call.values.update(dict.items(self._call.values))  # which is not to read them
        try:
            trial._call.values[parameter.name] = trial._value(parameter, left[:count])
            trial._read_from(later, trial._after(parameter, left, count), strict=False)
        except Refusal:
            return False
        return True

    def _without_flags(self, parameter: Parameter, left: Sequence[Word]) -> Sequence[Word]:
        """A flag stands between arguments or after them, and never within a name or a title."""
        if not any(map(self._flag, left)):
            return left
        names, kept = self._values.names(parameter), list(left)
        if parameter.kind in TO_THE_END and not _is_free(parameter):
            for at in range(len(left)):
                self._check_is_in_no_name(names, left, at)
            return [word for word in left if not self._take_flag(word)]
        while parameter.kind in TO_THE_END and kept and self._take_flag(kept[-1]):
            kept.pop()
        while kept and self._flag(kept[0]):
            self._check_is_in_no_name(names, kept, 0)
            follows = kept[1:] and not (kept[1].token.name or kept[1].token.quoted)
            if _is_free(parameter) and follows and not names.exactly(kept[1].typed):
                raise misread("flag_or_text", kept[0].typed)
            self._take_flag(kept.pop(0))
        return kept

    def _check_is_in_no_name(self, names: OptionNames, left: Sequence[Word], at: int) -> None:
        starts, ends = range(max(0, at - MOST_WORDS), at + 1), range(at + 1, at + MOST_WORDS + 1)
        runs = (left[start:end] for start in starts for end in ends)
        if self._flag(left[at]) and any(names.exactly(_joined(run)) for run in runs):
            raise misread("flag_or_text", left[at].typed)

    def _flag(self, word: Word) -> Parameter | None:
        plain = not (word.token.quoted or word.token.name or re.match(SIGN, word.typed))
        flag = self._spelt.get(folded(word.typed)) if plain else None
        return flag if flag and flag.kind == "flag" and not self._is_given(flag) else None

    def _is_given(self, parameter: Parameter) -> bool:
        return dict.__contains__(self._call.values, parameter.name)  # which is not to read it

    def _take_flag(self, word: Word) -> bool:
        if parameter := self._flag(word):
            self._call.values[parameter.name] = True
        return parameter is not None

    def _missing(self, parameter: Parameter) -> MalformedAction:
        return self._refusal("missing_argument", "", field=parameter.name)

    def _refusal(self, code: str, typed: str, **details: object) -> MalformedAction:
        return misread(code, typed, usage=usage(self._signature, self._words), **details)


def _is_free(parameter: Parameter) -> bool:
    """Whether it takes words that nobody has listed."""
    if parameter.kind in ("word", "text", "ratings"):
        return parameter.free or parameter.options is None
    return parameter.kind == "records"


def _runs_on(parameter: Parameter, last: str, word: str) -> bool:
    """Whether a value goes on after a space: in ``rifle, knife``, ``- 2`` or ``1d4 + 50``."""
    if parameter.many:
        return last.endswith(",") or word.startswith(",")
    if parameter.kind == "dice" and re.fullmatch(rf"{SIGN}\d*", word):
        return True
    ends_in_sign = re.fullmatch(SIGN, last[-1:]) is not None
    return parameter.kind in ("number", "dice") and ends_in_sign


def _joined(some: Sequence[Word]) -> str:
    return " ".join(word.typed for word in some)


def completions(
    signature: Signature, focus: str, given: Given, call: Call[Any], words: ChatWords
) -> list[Option]:
    """The options for the argument that is being typed, given the others so far."""
    values = ValueReader(signature, call, words)
    wanted = next((each for each in signature.parameters if each.name == focus), None)
    if wanted is None or wanted.kind == "ratings":
        return []
    for parameter in sorted(signature.parameters, key=lambda each: each.kind != "tag"):
        if parameter.name in given and parameter is not wanted:
            try:
                call.values[parameter.name] = values.read(
                    parameter, _as_text(given[parameter.name])
                )
            except Refusal:
                continue
    typed, names = _as_text(given.get(focus, "")), values.names(wanted)
    done, comma, typed = typed.rpartition(",") if wanted.many else ("", "", typed)
    found = names.containing(names.without_hint(typed))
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
