"""The questions that a fight puts to people, with a button for each answer."""

from collections.abc import Iterator

from kibitz.engine.commands import Button, Prompt, Words
from kibitz.games.nucleus.aiming import why_not_riposte
from kibitz.games.nucleus.chat import chances
from kibitz.games.nucleus.reactions import defences
from kibitz.games.nucleus.rounds import idle_enemies
from kibitz.games.nucleus.scene import Attack, Call, Opening, Scene
from kibitz.games.nucleus.terms import GM, PASS


def open_prompts(scene: Scene, words: Words) -> Iterator[Prompt]:
    """Defences, ripostes, the rolls that were called for, and the end of the round."""
    yield from (_defence(scene, each, words) for each in scene.attacks)
    yield from (_riposte(scene, each, words) for each in scene.openings)
    yield from (_roll(scene, each, words) for each in scene.calls)
    if scene.quorum:
        yield _round(scene, words)


def _defence(scene: Scene, attack: Attack, words: Words) -> Prompt:
    target, buttons = scene.fighter(attack.target), []
    for name, why_not in defences(scene, attack).items():
        label = words.text(f"defence.{name}")
        if why_not is None and not target.hidden:
            label = chances.of_defence(scene, attack, name, words)
        action = {"type": "defend", "attack": attack.id, "defence": name}
        buttons.append(Button(name, label, action, enabled=why_not is None))
    return Prompt(str(attack.id), target.seat, chances.threat(scene, attack, words), buttons)


def _riposte(scene: Scene, opening: Opening, words: Words) -> Prompt:
    fighter, target = scene.fighter(opening.fighter), scene.fighter(opening.target)
    action = {"type": "riposte", "opening": opening.id}
    buttons = [
        Button(
            arm.weapon.id,
            words.text(f"gear.{arm.weapon.id}"),
            action | {"do": arm.weapon.id},
            enabled=fighter.hidden or why_not_riposte(fighter, arm, target) is None,
        )
        for arm in fighter.arms
    ]
    buttons.append(Button(PASS, words.text("riposte.pass"), action | {"do": PASS}))
    text = words.text("chat.opening", {"name": fighter.name, "target": target.name})
    return Prompt(str(opening.id), fighter.seat, text, buttons)


def _roll(scene: Scene, call: Call, words: Words) -> Prompt:
    fighter = scene.fighter(call.fighter)
    text = words.text("chat.called", {"name": fighter.name, "stat": call.stat})
    button = Button("roll", words.text("type.answer"), {"type": "answer", "call": call.id})
    return Prompt(str(call.id), fighter.seat, text, [button])


def _round(scene: Scene, words: Words) -> Prompt:
    """N18: the GM is told, and warned of what is left undone."""
    lines = [words.text("chat.quorum", {"round": scene.round})]
    if idle := idle_enemies(scene):
        lines.append(words.text("event.enemies_idle", {"count": idle}))
    buttons = [Button("next", words.text("type.next_round"), {"type": "next_round"})]
    if scene.attacks:
        lines.append(words.text("refusal.attacks_pending", {"count": len(scene.attacks)}))
    if any(scene.fighter(each.target).seat != GM for each in scene.attacks):
        buttons.append(Button("nudge", words.text("chat.nudge")))
    return Prompt(f"round{scene.round}", GM, " ".join(lines), buttons)
