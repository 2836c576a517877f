"""What the live service is known to do, and a simulator does not do unasked."""

import asyncio

import simcord

from chat.guild import World, on_discord, text_of

MISSING_ACCESS, INVALID_FORM_BODY = 50001, 50035


@on_discord
async def test_a_choice_that_comes_back_with_its_odds_still_counts(w):
    """After a paste or a change of channel, Discord sends a choice's name and not its value."""
    await w.duel()
    await w.say(w.gm, '$npc "Raider · chief"')
    offered = await w.ana.autocomplete(w.channel, "nucleus attack", "target", "")
    assert [each["value"] for each in offered] == ["Raider", "Raider · chief"]
    for choice in offered:
        again = await w.ana.autocomplete(w.channel, "nucleus attack", "target", choice["name"])
        assert choice in again
        for sent in (choice["name"], choice["value"]):
            told = await w.slash(w.ana, "nucleus attack", target=sent, die=9)
            assert f"Ilse attacks {choice['value']} with" in told


@on_discord
async def test_in_a_private_thread_the_player_is_told_to_let_the_bot_in(w):
    """There the bot has every permission, gets slash commands, and may not post."""
    w.env.inject_error("POST", "/channels/*/messages", status=403, code=MISSING_ACCESS, times=2)
    for who, command, options, told in [
        (w.gm, "nucleus-gm enemy", {"enemy": "Raider"}, "Raider enters"),
        (w.ana, "nucleus pick", {"character": "Ilse"}, "Ilse enters"),
    ]:
        seen = await w.slash(who, command, **options)
        assert told in seen
        assert "private thread, mention me" in seen
    assert w.posts() == []
    assert "Raider enters" in await w.say(w.ana, "$pa")


@on_discord
async def test_a_post_that_is_refused_for_no_known_reason_is_explained_directly(w):
    path = f"/channels/{w.channel.id}/messages"
    w.env.inject_error("POST", path, status=403, code=MISSING_ACCESS, times=None)
    await w.say(w.ana, "A leap :pa:")
    assert "unlock it" in text_of(*w.ana.user.dm_channel.history())


@on_discord
async def test_the_first_answer_replaces_the_deferred_one(w):
    """A follow-up in its place is deprecated, and cannot choose who sees it."""
    await w.slash(w.gm, "kibitz new")
    await w.slash(w.gm, "kibitz link")
    answers = [r for r in w.env.http_requests if r.path.startswith("/webhooks/")]
    assert [(r.method, r.path.rpartition("/")[2]) for r in answers] == [("PATCH", "@original")] * 2
    assert "device" in w.seen_by(w.gm)
    assert "device" not in w.seen_by(w.ana)


def test_text_commands_work_even_if_the_slash_commands_are_refused(tmp_path, caplog):
    async def main():
        w = World(tmp_path / "kibitz.db")
        async with w.process, simcord.run(await w.start_bot(), settle_timeout=60) as env:
            w.populate(env)
            env.inject_error("PUT", "/applications/*/commands", status=400, code=INVALID_FORM_BODY)
            await env.restart_bot(await w.start_bot())
            assert "has 3 left" in await w.say(w.ana, ":pa:")

    asyncio.run(main())
    assert "Discord refused the slash commands" in caplog.text
