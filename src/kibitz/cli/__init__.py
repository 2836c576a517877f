"""The ``kibitz`` command. Each subcommand imports what it needs only when it runs."""

import sys


def main() -> None:
    """Run the command line. Bad input exits with 2."""
    from kibitz.cli.commands import app
    from kibitz.engine import InputError

    try:
        app(prog_name="kibitz")
    except InputError as error:
        print(f"kibitz: {error}", file=sys.stderr)
        sys.exit(2)
