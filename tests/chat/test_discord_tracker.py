"""The original's habits, in a channel that nobody has set up."""

import discord

from chat.guild import on_discord, text_of
from kibitz.tables.seating import Vouched
from kibitz.tables.visit import Visit


def is_there(world, message, channel=None):
    return message.id in [each.id for each in (channel or world.channel).history()]


@on_discord
async def test_a_bare_channel_counts_points(w):
    assert await w.say(w.ana, "$pa") == "Ana has 4 AP."
    assert await w.say(w.ana, "$rc 10") == "10 \N{MULTIPLICATION SIGN} 1.4 = 14"
    assert await w.table() is None
    emoji = w.guild.create_emoji("2pa")
    assert "has 2 left" in await w.say(w.bo, f"<:2pa:{emoji.id}>")
    assert not is_there(w, w.sent)
    assert "has 3 left" in await w.say(w.ana, "She ducks (:pa:) behind a crate.")
    assert is_there(w, w.sent)
    assert await w.say(w.bo, ":2pa: :pa:") == "Bo has only 2 AP left."
    assert is_there(w, w.sent)
    assert "Gwen is the GM here." in await w.say(w.gm, "$turn")
    assert await w.say(w.gm, "$pa") == "Bo has 4 AP.\nAna has 6 AP."


@on_discord
async def test_what_is_not_for_the_bot_gets_no_answer_and_opens_no_table(w):
    for text in ("Hello", "$5 on Bo", "$play a song", ":papa:"):
        assert await w.say(w.ana, text) == ""
    await w.guild.create_webhook(w.channel).send(":pa:")
    await w.ana.send_dm(":pa:")
    assert await w.table() is None


@on_discord
async def test_only_the_gm_uses_the_gms_commands_and_a_moderator_can_replace_them(w):
    await w.say(w.ana, ":pa:")
    assert "say $gm" in await w.say(w.ana, "$turn")
    assert "say $gm" in await w.say(w.ana, "$new")
    await w.say(w.gm, "$gm")
    before = (await w.table()).revision
    for who in (w.ana, w.mod):
        for text in ("$turn", "$turn reset", "$set Ana ap 6", "$nudge"):
            assert "Only the game master" in await w.say(who, text)
        assert "Only the game master" in await w.slash(who, "nucleus-gm turn")
    for text in ("$gm", "$new", "$close"):
        assert "Only the game master" in await w.say(w.ana, text)
    assert (await w.table()).revision == before
    assert await w.say(w.gm, f"$gm {w.bo.mention}") == "Bo is the GM here."
    assert "Only the game master" in await w.say(w.gm, "$turn")
    assert await w.slash(w.mod, "kibitz gm", member=w.gm) == "Gwen is the GM here."
    assert "Round 2" in await w.say(w.gm, "$turn")


@on_discord
async def test_an_edited_or_redelivered_message_is_charged_once(w):
    message = await w.ana.send(w.channel, "She fires :pa:")
    await w.ana.edit(message, "She fires twice :2pa:")
    await w.restart()
    await w.env.bot.on_message(message)
    await w.ana.edit(message, "She fires! :pa:")
    assert (await w.fighter("Ana")).ap == 3

    forgot = await w.ana.send(w.channel, "She runs")
    for text in ("She runs :pa:", "She runs off :pa:"):
        await w.ana.edit(forgot, text)
    assert (await w.fighter("Ana")).ap == 2

    turn = await w.gm.send(w.channel, "$turn")
    await w.gm.edit(turn, "$turn ")
    assert (await w.table()).state.round == 2
    await w.say(w.gm, "$new")
    await w.ana.edit(message, "She fired :pa:")
    assert (await w.fighter("Ana")).ap == 4


@on_discord
async def test_an_edit_is_not_charged_again_from_another_seat_or_at_a_rematch(w):
    message = await w.ana.send(w.channel, "She fires :pa:")
    await w.say(w.ana, "$gm")
    await w.ana.edit(message, "She fires! :pa:")
    assert [each.ap for each in (await w.table()).state.fighters] == [3]

    finish = await w.ana.send(w.channel, "$finish")
    live = await w.hall.find((await w.table()).id)
    rematch = await Visit(w.hall, live, Vouched(f"discord:{w.ana.id}")).rematch()
    await w.tick()
    await w.ana.edit(finish, "$finish\nThanks, all.")
    table = await w.table()
    assert (table.id, table.state.result) == (rematch, None)


@on_discord
async def test_a_gm_who_comes_late_can_open_a_table_or_take_over_its_questions(w):
    await w.say(w.ana, ":pa:")
    assert "Gwen is its GM" in await w.slash(w.gm, "kibitz new")
    await w.say(w.ana, ":pa:")
    await w.say(w.gm, f"$gm {w.bo.mention}")
    [notice] = w.prompts()
    assert notice.content.startswith(w.bo.mention)


@on_discord
async def test_help_knows_every_games_commands_until_a_table_is_open(w):
    assert (await w.say(w.ana, "$help weakest")).startswith("$weakest SKILL")
    assert "$weakest SKILL" in await w.slash(w.ana, "kibitz help", command="maillon")
    await w.say(w.gm, "$new nucleus")
    assert "There is no command" in await w.say(w.bo, "$help weakest")


@on_discord
async def test_a_tag_counts_in_a_post_in_italics_or_bold(w):
    for text in ("*She runs :pa: #Echo*", "She runs :pa: **#Echo**", "||She runs. :pa: #Echo||"):
        await w.say(w.ana, text)
    fighters = (await w.table()).state.fighters
    assert [(each.name, each.ap) for each in fighters] == [("Ana", 4), ("Echo", 1)]


@on_discord
async def test_a_marker_added_to_an_old_post_does_not_count(w):
    old = await w.ana.send(w.channel, "She waits.")
    await w.restart(away_for=16 * 60)
    await w.ana.edit(old, "She waits :pa:")
    assert await w.table() is None


@on_discord
async def test_nothing_crosses_between_channels_threads_or_servers(w):
    await w.say(w.gm, "$new")
    await w.say(w.ana, ":2pa:")
    made = await w.env.bot.get_channel(w.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    [thread] = [each for each in w.channel.threads if each.id == made.id]
    elsewhere = w.env.create_guild("Autre", preferred_locale="fr")
    salon, same_user = elsewhere.create_text_channel("salon"), elsewhere.add_member(w.ana.user)
    await w.env.settle()
    quiet_since = w.latest()
    assert "has 3 left" in await w.say(w.ana, ":pa:", thread)
    assert await w.say(same_user, "$pa", salon) == "Ana a 4 PA."
    assert "Bo is the GM" in await w.say(w.bo, "$turn", thread)
    await w.tick()
    assert w.posts(after=quiet_since) == []
    assert ((await w.fighter("Ana")).ap, (await w.table()).state.round) == (2, 1)


@on_discord
async def test_a_moderator_sets_the_servers_language_for_good(w):
    assert "Manage Server" in await w.say(w.ana, "$language fr")
    assert "français" in await w.slash(w.mod, "kibitz language", language="French")
    await w.restart()
    assert "Ana dépense 1 PA" in await w.say(w.ana, ":pa:")
    assert await w.say(w.ana, "$tour") == await w.say(w.ana, "$turn") != ""


@on_discord
async def test_without_manage_messages_the_emoji_still_counts(w):
    strict = w.channel_without("manage_messages")
    assert "role Manage Messages, under Edit Channel" in await w.say(w.ana, ":pa:", strict)
    assert is_there(w, w.sent, strict)
    assert await w.say(w.ana, ":pa:", strict) == "Ana spends 1 AP, and has 2 left."


@on_discord
async def test_without_embed_links_the_status_is_text(w):
    strict = w.channel_without("embed_links")
    await w.say(w.ana, ":pa:", strict)
    assert "Ana ✓ · 3 AP" in await w.say(w.ana, "$status", strict)
    assert not any(post.embeds for post in w.posts(strict))
    assert "Embed Links" in w.posts(strict)[-1].content


@on_discord
async def test_without_send_messages_the_player_is_told_and_the_posts_come_later(w):
    strict = w.channel_without("send_messages")
    assert await w.say(w.ana, "A leap :pa:", strict) == ""
    assert "Send Messages" in text_of(*w.ana.user.dm_channel.history())
    assert "Send Messages" in await w.slash(w.bo, "nucleus pick", strict, character="Brann")
    await w.env.bot.get_channel(strict.id).set_permissions(
        w.env.bot.get_guild(w.guild.id).me,
        overwrite=discord.PermissionOverwrite(send_messages=True),
    )
    await w.env.advance_time(31)
    assert "Ana spends 1 AP" in text_of(*w.posts(strict))
    assert "Brann enters" in text_of(*w.posts(strict))


@on_discord
async def test_names_ping_nobody_and_stay_text(w):
    loud = w.member("@everyone")
    await w.say(loud, ":pa:")
    for name in ("@here", w.bo.mention, "**[a](https://b.c)**"):
        await w.slash(w.ana, "nucleus character", name=name)
    await w.say(w.gm, "$turn")
    said = text_of(*w.posts())
    assert r"\*\*[a\](https:\//b.c)\*\*" in said
    assert not any(name in said for name in ("@everyone", "@here", w.bo.mention))
    assert not any(post.mentions or post.mention_everyone for post in w.posts())
    sends = [r.json for r in w.env.http_requests if r.method == "POST" and "/messages" in r.path]
    assert sends
    assert all(each["allowed_mentions"] == {"parse": []} for each in sends)
