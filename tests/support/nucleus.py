"""Nucleus tables that are set up, and played, by the actions that people would send."""

import pytest

from kibitz.engine import Log, Refusal, ScriptedChance, play
from kibitz.library import open_game

GM, ONE, TWO, BOT = range(4)
STATS = ("strength", "endurance", "agility", "precision", "intelligence", "karma")


def sheet(name, **changes):
    """Every stat at 5, a pistol and no armour, unless stated."""
    plain = {"portrait": "recruit", "level": 9, **dict.fromkeys(STATS, 5), "implants": []}
    return {"name": name, **plain, "weapons": ["pistol"], "armour": "none", "skills": []} | changes


class Room:
    """An open table with a GM and two players. Fighters go by name; `dice` are the faces thrown."""

    def __init__(self, **options):
        self.game = open_game("nucleus", {"encounter": "none"} | options)
        self.state = self.game.start(self.game.roster(3), ScriptedChance([]), Log())
        self.log = Log()

    def __getitem__(self, name):
        return next(each for each in self.state.fighters if each.name == name)

    def send(self, seat, kind, /, dice=(), **fields):
        for field in ("fighter", "target"):
            if isinstance(fields.get(field), str) and fields[field] != "all":
                fields[field] = self[fields[field]].id
        chance, self.log = ScriptedChance(face - 1 for face in dice), Log()
        play(self.state, seat, {"type": kind, **fields}, chance, self.log)
        assert chance.used == len(dice), "fewer dice were thrown"

    def gm(self, kind, /, **fields):
        self.send(GM, kind, **fields)

    def add(self, name, seat=ONE, rank=None, **changes):
        """A player's character, or for the GM an enemy who is asked for each defence."""
        if seat == GM:
            self.gm("create", side="enemy", **{"hp": 100} | sheet(name, **changes))
            self.gm("stance", fighter=name, stance="ask")
        else:
            self.send(seat, "create", side="party", **sheet(name, **changes))
        if rank:
            self.set(name, rank=rank)

    def set(self, name, **values):
        for what, value in values.items():
            self.gm("set", fighter=name, what=what, value=value)

    def do(self, name, deed, target=None, dice=(), **fields):
        aimed = {"target": target} if target else {}
        self.send(self[name].seat, "act", fighter=name, do=deed, dice=dice, **aimed, **fields)

    def defend(self, defence, *dice):
        """Answer the oldest pending attack, and return the HP that it cost."""
        attack = self.state.attacks[0]
        target = self.state.fighter(attack.target)
        before = target.hp
        self.send(target.seat, "defend", attack=attack.id, defence=defence, dice=dice)
        return before - target.hp

    def result(self, name, deed, target, die=5):
        """What a die comes to in an attack, on a copy of the table."""
        kept, self.state = self.state, self.state.clone()
        self.do(name, deed, target, [die])
        self.state = kept
        return self.said("attacked")["result"]

    def mark(self, name, points):
        self.send(self[name].seat, "mark", fighter=name, points=points)

    def heard(self, viewer=GM):
        """The events of the latest action."""
        return [each for each in self.log.events if each.reaches(viewer, viewer == GM)]

    def told(self, viewer=GM):
        return [each.key for each in self.heard(viewer)]

    def said(self, key, viewer=GM):
        [event] = [each for each in self.heard(viewer) if each.key == key]
        return event.args

    def details(self, viewer):
        return self.game.presenter().details(self.state, viewer)

    def refused(self, work, *args, **fields):
        """The code of the refusal, which must have changed nothing."""
        before = self.state.dump()
        with pytest.raises(Refusal) as caught:
            work(*args, **fields)
        assert self.state.dump() == before
        self.refusal = caught.value
        return caught.value.code


def duel(hero=None, foe=None, **options):
    """A fight of Ada, on rank 2 unless stated, against Orc on rank 1."""
    room = Room(**options)
    room.add("Ada", **{"rank": 2} | (hero or {}))
    room.add("Orc", GM, **foe or {})
    room.gm("begin")
    return room
