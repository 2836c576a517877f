"""What a report calls things: the words of the site and of the game's own table."""

import re

from kibitz.engine import Card, playing_cards
from kibitz.lab.job import Job
from kibitz.lab.summary import metric_label
from kibitz.library.games import AnyGame
from kibitz.library.messages import Messages
from kibitz.packs.identity import pack_id

SEAT_FIELD = re.compile(r"(.*_)?(?<!per_)(?<!each_)(?<!every_)(seat|player|rival)")
SHOWN_OF_AN_ID = 8


class Names:
    """In English."""

    def __init__(self, game: AnyGame) -> None:
        self.messages = Messages(game)
        self.game = self.messages.text("game.name", fallback=game.id.replace("_", " ").title())
        cards = [each for each in game.items() if isinstance(each, Card)]
        self._cards = {card.id for card in (*cards, *playing_cards())}

    def thing(self, key: str) -> str:
        """The words for ``card/ace``."""
        family, _, value = key.partition("/")
        if value.isdigit() and SEAT_FIELD.fullmatch(family):
            return self.messages.seat(int(value))
        bare = f"{family} {value}" if value.isdigit() else value
        bare = bare.replace("_", " ").capitalize()
        if value in self._cards and f"{family}.{value}" not in self.messages.texts:
            family = "card"
        return self.messages.text(f"{family}.{value}", fallback=bare)

    def family(self, family: str) -> str:
        """The heading for things such as ``card/ace``."""
        bare = "Action" if family == "type" else family.replace("_", " ").capitalize()
        return self.messages.text(f"use.{family}", fallback=bare)

    def bot(self, spec: str) -> str:
        """As the site's pages call it."""
        kind, _, simulations = spec.partition(":")
        name = self.messages.text(f"bot.{kind}", fallback=kind.replace("_", " ").capitalize())
        return f"{name} ({simulations})" if simulations else name

    def figure(self, goal: str, name: str) -> str:
        """One of those that a tuning's goal holds."""
        if goal not in ("factions", "matchups"):
            return metric_label(name, self.messages)
        return " against ".join(self.thing(f"faction/{each}") for each in name.split(" against "))

    def bots(self, job: Job) -> str:
        """Who plays."""
        if len(job.bots) > 1 and len(set(job.bots)) == 1:
            return f"{len(job.bots)} × {self.bot(job.bots[0])}"  # noqa: RUF001
        return (" with " if job.open().cooperative else " against ").join(map(self.bot, job.bots))


def pack_title(job: Job) -> str:
    """Which pack is played. The start of its id tells apart two of one name."""
    if not (files := job.open().pack_files):
        return "none"
    name = "the game's own" if job.pack is None else job.pack_name
    return f"{name} (#{pack_id(files)[:SHOWN_OF_AN_ID]})"
