"""Values as people type them on a command line."""

import json

from kibitz.engine import InputError


def parse_value(text: str) -> object:
    """JSON if it is that, and otherwise the text itself.

    >>> parse_value("30"), parse_value("true"), parse_value("off")
    (30, True, 'off')
    """
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def parse_settings(settings: list[str]) -> dict[str, object]:
    """The options that ``--set KEY=VALUE`` gives."""
    options = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError("bad_options", f'--set takes KEY=VALUE, not "{setting}".')
        options[key.strip()] = parse_value(value.strip())
    return options
