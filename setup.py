"""Compiles the engine, the bots and the rules together, if there is a C compiler.

Also puts the examples into the wheel, for ``kibitz new``.
"""

import os
import runpy
import sys
from pathlib import Path
from typing import Any

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCE = Path("src/kibitz")


def extensions() -> list[Any]:
    """Nothing for an editable install, where stale extensions would shadow edited sources."""
    if os.environ.get("KIBITZ_COMPILE") == "0" or "bdist_wheel" not in sys.argv:
        return []
    how = runpy.run_path(str(SOURCE / "compilation.py"))
    return list(how["extensions"](how["modules"](SOURCE, how["WHEEL"]), "kibitz"))


class BuildAllOrNothing(build_ext):
    """The extensions only work together, so if one fails, ship none."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            self.warn(f"Kibitz will run interpreted, and slower, as it cannot be compiled: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


class BuildWithExamples(build_py):
    """An editable install needs no copy, as it finds them in the checkout."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            how = runpy.run_path(str(SOURCE / "example_files.py"))
            how["copy_examples"](Path(self.build_lib))


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing, "build_py": BuildWithExamples},
)
