"""Kibitz: write a game's rules once; get a table, bots, exact odds and a balance report.

Games are written against :mod:`kibitz.engine`.
"""

import os

__version__ = "0.2.0"

if os.environ.get("KIBITZ_BUILD"):
    from kibitz import builds

    builds.use_kibitzs_own()
