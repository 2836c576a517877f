"""The ``kibitz`` command. Each subcommand imports what it needs only when it runs."""

import io
import os
import sys


def main() -> None:
    """Run the command line. Bad input exits with 2."""
    # The expert's arrays are small. More threads would only spin, on the other workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):  # redirected on Windows, they are in a code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    from kibitz.engine import InputError
    from kibitz.errors import RunFailed

    try:
        if sys.argv[1:2] == ["calc"]:  # it reads its own flags, so it need not wait for Typer
            from kibitz.cli.calc import run

            sys.exit(run(sys.argv[2:]))
        from kibitz.cli.commands import app

        app(prog_name="kibitz")
    except InputError as error:
        print(f"kibitz: {error}", file=sys.stderr)
        sys.exit(2)
    except RunFailed as error:
        sys.exit(f"kibitz: {error}")
