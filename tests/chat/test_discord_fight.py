"""Fights and checks through slash commands and buttons."""

import asyncio
import json
import re

import pytest

from chat.characters import ILSE
from chat.guild import SITE, buttons, on_discord, text_of
from kibitz.library import calculators
from kibitz.tables.seating import Vouched
from kibitz.tables.visit import Visit
from support.server import Table, site

DAY = 24 * 3600


def pinged(*messages):
    return [user.id for message in messages for user in message.mentions]


async def shoot(w, target, die=5):
    """The Raider hits. Returns the prompt."""
    await w.slash(w.gm, "nucleus attack", target=target, die=die)
    return next(m for m in reversed(w.prompts()) if "dodge" in buttons(m))


@on_discord
async def test_a_whole_fight_with_a_restart_in_the_middle(w):
    assert "Gwen is its GM" in await w.slash(w.gm, "kibitz new", game="nucleus")
    await w.say(w.ana, ILSE)
    sheet = {"strength": 8, "agility": 3, "weapons": "Club, Pistol", "skills": "Overdrive"}
    assert "Strength 8" in await w.slash(w.bo, "nucleus character", name="Tor", **sheet)
    await w.slash(
        w.gm, "nucleus-gm npc", name="Raider", precision=7, weapons="Rifle", hp=90, level=3
    )
    await w.slash(w.gm, "nucleus-gm dice")
    field = await w.slash(w.gm, "nucleus-gm begin")
    assert re.search(r"Rank 1\n.*Raider.*90/90 HP.*\nRank 3\n.*Ilse.*\n.*Tor", field)

    before = w.latest()
    prompt = await shoot(w, "Ilse")
    assert pinged(*w.posts(after=before)) == [w.ana.id]
    assert buttons(prompt)["dodge"].label.startswith("Dodge · 40% unhurt")
    assert buttons(prompt)["endure"].label.startswith("Endure · 0% unhurt")
    assert "for Ana to answer" in await w.click(w.bo, prompt, "dodge")
    assert "for Ana to answer" in await w.click(w.member("Onlooker"), prompt, "dodge")
    await w.slash(w.bo, "nucleus move", rank="1")

    await w.restart(away_for=3 * DAY)

    told = await w.click(w.ana, prompt, "endure")
    assert "Ilse endures" in told
    assert (await w.fighter("Ilse")).hp == 100 - int(re.search(r"loses (\d+) HP", told)[1]) < 100
    assert w.prompts() == []

    await shoot(w, "Tor")
    await w.say(w.ana, "$attack raider die=10\nShe misses by a mile. :pa:")
    notice = next(m for m in w.prompts() if "next" in buttons(m))
    assert pinged(notice) == [w.gm.id]
    assert "still waits" in await w.click(w.gm, notice, "next")
    before = w.latest()
    await w.click(w.gm, notice, "nudge")
    [again] = w.posts(after=before)
    assert (pinged(again), len(w.prompts())) == ([w.bo.id], 2)
    assert "Tor endures" in await w.click(w.gm, again, "endure")
    assert "for Gwen to answer" in await w.click(w.ana, notice, "next")
    assert "Round 2" in await w.click(w.gm, notice, "next")
    assert await w.say(w.gm, "$nudge") == "No player owes an answer."

    await w.slash(w.gm, "nucleus stance", stance="Ask")
    await w.slash(w.bo, "nucleus skill", skill="Overdrive", die=1)
    await w.slash(w.gm, "nucleus endure", die=8)
    assert "The party wins" in text_of(w.posts()[-1])
    assert (await w.table()).state.outcome == "victory"
    assert w.prompts() == []


@on_discord
async def test_buttons_follow_the_fight_and_an_undo(w):
    await w.duel()
    prompt = await shoot(w, "Ilse")
    await w.say(w.ana, "$shelter")
    assert buttons(w.prompts()[0])["dodge"].disabled
    await w.say(w.gm, "$undo")
    assert not buttons(w.prompts()[0])["dodge"].disabled
    assert "may riposte" in await w.say(w.ana, "$dodge die=1")
    [opening] = w.prompts()
    assert opening.id != prompt.id
    assert buttons(opening)["knife"].disabled
    assert "Ilse ripostes against Raider" in await w.click(w.ana, opening, "rifle")


@on_discord
async def test_a_button_that_could_not_be_removed_answers_no_later_attack(w):
    await w.duel()
    old = await shoot(w, "Ilse")
    w.env.inject_error("PATCH", "/channels/*/messages/*", status=403)
    await w.say(w.gm, "$undo")
    await shoot(w, "Ilse")
    assert await w.click(w.ana, old, "dodge") == "That needs no answer any more."
    assert len((await w.table()).state.attacks) == 1


@on_discord
async def test_autocomplete_offers_what_the_caller_has_with_its_odds(w):
    async def offers(who, command, option, typed="", **filled):
        found = await who.autocomplete(w.channel, command, option, typed, **filled)
        return [each["name"] for each in found]

    assert await offers(w.gm, "nucleus-gm enemy", "enemy", "hou") == ["Vat hound"]
    assert await offers(w.ana, "nucleus character", "weapons", "Rifle, kn") == ["Rifle, Knife"]
    assert await offers(w.ana, "calc nucleus-hit", "defend") == ["endure", "dodge"]
    assert await w.table() is None
    await w.duel()
    [target] = await offers(w.ana, "nucleus attack", "target")
    assert re.fullmatch(r"Raider · Rifle, 80% to hit, [\d.]+ HP on average", target)
    means = await offers(w.bo, "nucleus attack", "with", target="Raider")
    assert [each.split(" · ")[0] for each in means] == ["Club", "Pistol", "Overdrive"]
    assert await offers(w.ana, "nucleus-gm set", "fighter") == []
    assert await offers(w.member("Onlooker"), "nucleus attack", "target") == []
    await w.say(w.gm, "$enemy drone 23")
    assert len(await offers(w.gm, "nucleus-gm set", "fighter")) == 25


@on_discord
async def test_secrets_reach_only_the_gm(w):
    await w.duel()
    for text in ("$hide", "$stance ask"):
        await w.say(w.gm, text)
    before = w.latest()
    assert "For the GM alone" in await w.slash(
        w.gm, "nucleus-gm secret", fighter="Ilse", stat="karma"
    )
    for text in ("$secret raider karma", "$sheet raider", "$odds", "$status"):
        await w.say(w.gm, text)
    await w.say(w.ana, "$attack raider die=3")
    assert [each.label for each in buttons(w.prompts()[0]).values()] == ["Dodge", "Endure"]
    public, private = w.seen_by(w.ana, after=before), text_of(*w.gm.user.dm_channel.history())
    for secret in ("For the GM alone", "Precision 7", "to hit"):
        assert (secret in private, secret in public) == (True, False)


@on_discord
async def test_the_biggest_fight_fits(w):
    await w.say(w.gm, "$new")
    for number in range(24):
        await w.say(w.gm, f"$character {'*' * 37}{number} weapons=rifle,pistol")
    await w.say(w.gm, "$enemy warden 24")
    assert "Rank 3" in await w.say(w.gm, "$begin")
    assert len(await w.say(w.gm, "$stock")) > 2000
    assert "For the GM" in await w.say(w.ana, "$help")


@on_discord
async def test_a_move_in_the_browser_of_another_process_shows_in_the_channel_and_back(w):
    await w.duel()
    assert await w.say(w.ana, "$link") == "The answer is in your direct messages."
    pattern = rf"<{SITE}(/t/\w+)#device=([\w-]+)>"
    path, token = re.search(pattern, text_of(*w.ana.user.dm_channel.history())).groups()
    gm_token = re.search(pattern, await w.slash(w.gm, "kibitz link"))[2]
    assert "device" not in w.seen_by(w.bo)
    assert not any(token.encode() in file.read_bytes() for file in w.database.parent.iterdir())
    await w.say(w.ana, "$move 2")

    def browse():
        url = path.replace("/t/", "/api/tables/")
        with site(w.database) as client:
            seen = client.get(url, headers={"Authorization": f"Bearer {token}"}).json()
            posing = {"Authorization": f"Bearer discord:{w.ana.id}"}
            assert client.get(url, headers=posing).status_code == 401
            gm = {"Authorization": f"Bearer {gm_token}"}
            client.post(f"{url}/chat", headers=gm, json={"text": "$attack brann die=2"})
        return seen

    before = w.latest()
    seen = await asyncio.to_thread(browse)
    ilse = seen["view"]["fighters"][0]
    assert (ilse["rank"], ilse["seat"]) == (2, seen["seat"])
    await w.tick()
    assert "Raider attacks Brann" in text_of(*w.posts(after=before))
    assert pinged(*w.posts(after=before)) == [w.bo.id]


@on_discord
async def test_a_table_from_the_browser_comes_to_one_channel(w):
    def host():
        with site(w.database) as client:
            return Table(client, "nucleus", options={"encounter": "scrapyard"})

    table = await asyncio.to_thread(host)
    gm, player = (SITE + table.link(seat) for seat in (0, 1))
    assert "only its GM" in await w.slash(w.ana, "kibitz attach", link=player)
    assert "Play on another device" in await w.slash(w.gm, "kibitz attach", link="hello")
    assert "everybody can read" in await w.say(w.gm, "$attach x")
    assert "You play here as Gwen" in await w.slash(w.gm, "kibitz attach", link=gm)
    await w.slash(w.ana, "kibitz attach", link=player)
    assert "Ilse moves to rank 2" in await w.say(w.ana, "$move 2")
    other = w.guild.create_text_channel("other")
    assert "in another channel" in await w.slash(w.gm, "kibitz attach", other, link=gm)
    await w.say(w.gm, "$close")
    assert "has no table" in await w.say(w.gm, "$status")
    assert "You play here as Gwen" in await w.slash(w.gm, "kibitz attach", other, link=gm)


@on_discord
async def test_the_party_comes_along_to_the_next_table(w):
    await w.duel()
    await w.say(w.gm, "$finish")
    assert "/kibitz new" in await w.say(w.ana, ":pa:")
    await w.say(w.gm, "$new nucleus gap=signed")
    assert (await w.table()).game.options.gap == "signed"
    assert "Precision 8 (implant)" in await w.say(w.ana, "$sheet")
    assert "There is no option" in await w.say(w.gm, "$new nucleus gapp=signed")


@on_discord
async def test_a_channel_catches_up_on_what_it_missed_and_follows_a_rematch(w):
    await w.duel()
    table = await w.table()
    gm = Visit(w.hall, await w.hall.find(table.id), Vouched(f"discord:{w.gm.id}"))
    before = w.latest()
    for number in range(2, 65):
        await gm.act(f"r{number}", {"type": "set_round", "round": number})
    await w.restart()
    await w.tick()
    told = text_of(*w.posts(after=before))
    assert told.startswith("3 earlier moves are only in the browser")
    assert [int(each) for each in re.findall(r"this round (\d+)", told)] == list(range(5, 65))

    await w.say(w.gm, "$finish")
    gm = Visit(w.hall, await w.hall.find(table.id), Vouched(f"discord:{w.gm.id}"))
    rematch = await gm.rematch()
    await w.tick()
    assert "Ilse enters" in await w.say(w.ana, "$pick ilse")
    assert (await w.table()).id == rematch


@pytest.mark.slow
@on_discord
async def test_the_bot_runs_the_enemies_and_says_how_hard_it_is(w):
    await w.duel()
    assert re.search(r"The party wins >?\d+% of [\d,]+ simulated", await w.say(w.gm, "$difficulty"))
    for who, text in ((w.gm, "$bot"), (w.ana, "$pass"), (w.bo, "$pass")):
        await w.say(who, text)
    async with asyncio.timeout(60):
        while "Raider attacks" not in text_of(*w.posts()):
            await w.tick()
    assert (await w.fighter("Raider")).ap < 4


@on_discord
async def test_szilank_checks(w):
    quick = await w.slash(w.bo, "szilank group", mode="weakest", target="9", totals="4 5 6 7")
    assert "rolls on 1 (4 -3) against 9: 30%" in quick
    assert await w.table() is None
    await w.slash(w.ana, "szilank character", name="Réka", sheet="Stealth 8, Mechanics 6, Trapper")
    await w.slash(w.bo, "szilank character", name="Zita", sheet="Stealth 5, Smithing 4")
    assert "table of Szilánk" in await w.slash(w.ana, "nucleus pick", character="Ilse")

    posed = await w.slash(w.gm, "szilank-gm weakest", skill="Stealth", target="Average")
    assert "Zita rolls, at +4 · 60%" in posed
    assert "Réka (8) counts, being close to the roller · without them, 70%" in posed
    [prompt] = w.prompts()
    assert (pinged(prompt), buttons(prompt)["roll"].label) == ([w.bo.id], "Roll · 60%")
    await w.click(w.bo, prompt, "roll")
    assert (await w.table()).state.challenge.done

    before = w.latest()
    await w.slash(w.gm, "szilank-gm check", skill="Lore", target="17", member="Réka", hidden=True)
    assert not re.search(r"17|%", re.sub(r"<@\d+>", "", w.seen_by(w.ana, after=before)))
    assert buttons(w.prompts()[0])["roll"].label == "Roll"

    parts = "Nails, smithing, 9, 2; Trigger, mechanics, 9, 3, Trapper"
    job = await w.slash(w.gm, "szilank-gm teamwork", title="Trap", parts=parts)
    assert "Every part succeeds: 48%. It takes 3 h together, and 5 h alone." in job
    nails, trigger = w.prompts()
    await w.click(w.bo, nails, "Nails")
    await w.click(w.ana, trigger, "Trigger")
    assert (await w.table()).state.challenge.done


@on_discord
async def test_every_calculator_is_a_command(w):
    for each in calculators():
        given = {
            k: json.dumps(v) if isinstance(v, dict | list) else v for k, v in each.example.items()
        }
        used = await w.ana.slash(w.channel, f"calc {each.name.replace('.', '-')}", **given)
        assert w.posts()[-1].embeds, (each.name, w.seen_by(w.ana))
        assert not used.ephemeral
        assert await w.say(w.ana, f"$calc {each.name} {json.dumps(each.example)}") == text_of(
            w.posts()[-2]
        )
    assert "Damage: 9" in await w.say(w.ana, "$calc hit 3 6 endure 7 bonus=10 armour=25")
    short = await w.slash(
        w.ana,
        "calc szilank-teamwork",
        members="Ana wood:5,iron:2; Bo iron:4",
        parts="Cage wood target=9 hours=2; Lock iron target=12 hours=1",
    )
    assert "21/100" in short
    assert "Cage: Ana\nLock: Bo" in short
