"""`/note`, `/notes`, `/recap` and the log."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from bot import limits
from bot.play.memory.chronicle import last_session
from bot.rules.facts import Who
from bot.rules.facts.downtime import DaysPassed, Recovered
from bot.rules.facts.shared import Awarded, FightEnded, Stands
from bot.rules.facts.things import Handed, Looted, Lot, Stocked
from bot.words import logbook, story
from bot.words.story import Event
from cogs.ui import sizes
from cogs.ui.embeds import embeds

HOUR, DAY = 3600, 86_400
PIP, OGRE = Who("p", "Pip"), Who("o", "Ogre", npc=True)


async def whole_log(person):
    seen = await person.click(await person("recap"), "Whole log")
    assert seen.private
    return (await seen.messages[0].attachments[0].read()).decode()


async def test_last_time_is_told_at_the_start_of_tonight(server, goose, gm, ann):
    await gm("init next")
    await gm("damage", target="Tam", amount="200")
    await gm("undo")
    await gm("damage", target="Goose", amount="200")
    await gm("init end")
    await gm("xp award", amount=3, party=True)
    await ann.at(server.thread())("note", text="The duke owes us")
    await gm.at(server.thread(name="market"))("xp award", amount=1, character="Pip")
    await server.env.advance_time(3 * DAY)
    for errand in "ABC":
        await ann("note", text=errand)
    await server.env.advance_time(4 * DAY)
    await ann("note", text="Tam is late")
    recap = await ann("recap")
    assert not recap.private
    told = {field.name: field.value for field in recap.messages[0].embeds[0].fields}
    assert told.pop("Now").startswith("Pip: ")
    assert told == {
        "Fights": "• Won a fight against Goose after 1 round",
        "Fallen": "Goose fell",
        "XP": "4 to Pip\n3 to Tam",
        "Notes": "• The duke owes us",
        "Notes since": "• B\n• C\n• Tam is late\nThe whole log has 1 more.",
    }
    assert "Goose" not in await ann("recap", days=6)
    assert f"<@{gm.id}> · Won a fight" in await ann("history")
    await server.restart()
    assert (await whole_log(ann)).count("**Fell:** Goose") == 1


async def test_deaths_loot_and_downtime_are_told(server, gm, ann):
    server.dice.fallback = lambda _: 2
    await ann("sheet new", name="Vic", game="dnd")
    await ann("gear carry", item="Rope")
    await ann("money", amount="+12")
    await gm("init start", game="dnd")
    await gm("init add", name="Orc")
    await gm("gear carry", item="Ruby", count=3, character="Orc")
    await gm("damage", target="Orc", amount="30", type="aggravated")
    await ann.click(await gm.click(await ann.click(await gm("init end"), "Loot"), "Allow"), "Take all")
    await gm("money", amount="+40", party=True)
    await gm("rest", period="downtime", days=7, party=True)
    recap = await ann("recap")
    assert "Fallen\nOrc died\nLoot\n40 gp and Ruby × 3" in recap
    assert "7 days of downtime" in recap
    assert recap.text.endswith("Unhurt · 12 gp\nThe party's purse: 40 gp")
    loot = [line for line in (await whole_log(ann)).splitlines() if "Loot" in line]
    assert loot == ["- **Loot:** Vic got Ruby × 3", "- **Loot:** The party got 40 gp"]


async def test_no_secret_is_told(server, fight, gm, ann):
    await gm("init add", name="Lurker", initiative=1, hidden=True)
    await gm("damage", target="Lurker", amount="200")
    await gm("init end")
    await gm("sheet new", name="Villain", game="melee", npc=True)
    await gm("xp award", amount=77, character="Villain")
    assert (await gm("note", text="The butler did it", secret=True)).private
    elsewhere = gm.at(server.guild.create_text_channel("elsewhere"))
    await elsewhere("note", text="Another story")
    await elsewhere("xp award", amount=77, character="Pip")
    aside = server.env.backend.create_thread(
        server.channel.id, "aside", gm.id, type=discord.ChannelType.private_thread.value
    )
    [aside] = [thread for thread in server.channel.threads if thread.id == aside.id]
    await gm.at(aside)("xp award", amount=77, character="Tam")
    assert "whole channel" in await gm.at(aside)("note", text="Rain")
    known = (await gm("recap")).text + await whole_log(ann) + (await ann("notes")).text
    assert "Ended a fight" in known
    assert [
        word for word in ("Lurker", "Someone", "Villain", "XP", "butler", "Another") if word in known
    ] == []
    assert "**Secret note:** The butler did it" in await whole_log(gm)
    assert "butler" in await gm("notes")
    assert "Only a GM" in await ann.refused("note", text="Mine", secret=True)


async def test_an_encounter_is_told_only_as_a_fight(gm, ann):
    await gm("sheet new", name="Villain", game="melee", npc=True)
    await gm("encounter add", encounter="Ambush", sheet="Villain", hidden=True)
    await gm("encounter start", encounter="Ambush", rolls=[1])
    known = (await ann("recap")).text + await whole_log(ann)
    assert "still unfinished" in known
    assert "Ambush" not in known
    assert "Villain" not in known


async def test_entries_without_readable_facts_are_passed_over(server, fight, gm):
    await gm("init end")
    await gm("xp award", amount=3, party=True)
    with closing(sqlite3.connect(server.path)) as database, database:
        database.execute("UPDATE journal SET facts = NULL WHERE facts LIKE '%Fight%'")
        database.execute("UPDATE journal SET facts = replace(facts, 'amount', 'gone')")
    assert "Nothing to tell" in await gm("recap")


async def test_a_recap_and_its_log_do_not_wait_for_the_lock(server, ann):
    await ann("note", text="Dragons")
    async with asyncio.timeout(20), server.env.bot.play.lock(server.guild.id):
        assert "Dragons" in await whole_log(ann)


async def test_notes_are_paged_found_and_removed(gm, ann, bob):
    for text in ("a" * limits.NOTE, "b" * limits.NOTE, "The Duke: 100% trouble"):
        await ann("note", text=text)
    assert "aaa" in await bob.click(await bob("notes"), "Older")
    assert not (await bob("notes")).options
    assert "No note has" in await ann("notes", containing="duke aaa")
    found = await ann("notes", containing="trouble, duke:")
    assert list(found.options) == ["The Duke: 100% trouble"]
    removed = await ann.choose(found, "The Duke: 100% trouble")
    assert "already" in await ann.choose(found, "The Duke: 100% trouble", refusal=True)
    assert "Duke" not in await ann("recap")
    await ann.click(removed, "Undo")
    assert (await gm.choose(await gm("notes"), "The Duke: 100% trouble")).title == "Note removed"


async def test_the_limits_of_notes(ann, monkeypatch):
    assert "at most" in await ann.refused("note", text="a" * (limits.NOTE + 1))
    assert "needs some text" in await ann.refused("note", text="\u200b")
    monkeypatch.setattr(limits, "NOTES_PER_CHANNEL", 1)
    await ann("note", text="One")
    assert "/notes" in await ann.refused("note", text="Two")


@pytest.mark.parametrize(
    ("hours_ago", "reach"),
    [
        pytest.param([168, 169, 170, 336, 337, 338], 170, id="last week, and not the week before"),
        pytest.param([0, 0.1, 0.2, 168, 169, 170], 170, id="tonight has only just begun"),
        pytest.param([0, 1, 2, 168, 169, 170], 2, id="tonight is well under way"),
        pytest.param([0, 5, 100, 168, 169, 170, 336], 170, id="stray notes in between"),
        pytest.param([72, 72.1, 72.2, 72.3, 72.4, 168, 169, 170], 170, id="bookkeeping in between"),
        pytest.param([100, 400], 400, id="no session yet"),
    ],
)
def test_how_far_back_last_time_is(hours_ago, reach):
    events = [Event(-round(hours * HOUR), [Awarded(None, [PIP], 1)]) for hours in hours_ago]
    assert last_session(events, now=0)[0][0].at == -reach * HOUR


def test_notes_alone_make_no_session():
    fought = Event(-7 * DAY, [FightEnded(None, 1, "Round", [], [])])
    notes = [Event(-hours * HOUR, note="x") for hours in range(70, 75)]
    assert last_session([*notes, fought], now=0) == ([fought], notes[::-1])


@pytest.mark.parametrize(
    ("party", "foes", "outcome"),
    [
        ([0, 1], [1], "won"),
        ([1], [0], "lost"),
        ([1], [1], "lost"),
        ([0], [0, 1], "undecided"),
        ([0], [], "undecided"),
    ],
)
def test_how_a_fight_ended(party, foes, outcome):
    sides = ([Stands(PIP, "", "", down=bool(down)) for down in side] for side in (party, foes))
    assert FightEnded(None, 1, "Round", *sides).outcome == outcome


def test_loot_is_what_came_from_the_fallen_or_a_gm():
    rope, coins = Lot("Rope"), Lot("sp", 40, money=True)
    won = [
        Looted(PIP, [rope, coins], [OGRE]),
        Handed(OGRE, coins, None, granted=True),
        Stocked(PIP, rope, 2, granted=True),
    ]
    others = [
        Handed(PIP, rope, OGRE),
        Handed(None, coins, PIP),
        Stocked(PIP, rope, 1),
        Handed(OGRE, rope, PIP),
        Looted(OGRE, [rope], [PIP]),
    ]
    sections = {each.heading: each.lines for each in story.card("", [Event(0, won + others)]).sections}
    assert sections["Loot"] == ["80 sp and Rope × 2"]


def test_those_who_rest_side_by_side_share_the_days():
    rests = [
        DaysPassed(None, days, [Recovered(who, "", "", "", [])])
        for who, days in ((PIP, 7), (OGRE, 7), (PIP, 2))
    ]
    assert "9 days" in story.card("", [Event(0, rests)]).lines[0]
    assert b"2 days for Pip" in logbook.markdown([Event(0, rests)], 1_000)


def test_the_card_is_short_whatever_happened():
    events = []
    for number in range(300):
        who = Who(str(number), f"{number}".ljust(limits.NAME, "*"), npc=number % 2 == 0)
        stands = Stands(who, "Down", "", down=True, dead=number % 3 == 0)
        facts = [stands, FightEnded(None, 9, "Round", [stands], [stands] * 3), Awarded(None, [who], number)]
        events.append(
            Event(0, [*facts, Stocked(PIP, Lot(who.name), 1, granted=True)], note="🐉" * limits.NOTE)
        )
    [embed] = embeds(story.card("Last time", events, events))
    text = "\n".join(field.value for field in embed.fields)
    assert len(text.splitlines()) <= 21
    assert sizes.length(text) < sizes.MESSAGE - 2_000, "there is room for the party too"


def test_text_in_the_log_stays_text():
    log = logbook.markdown([Event(0, note=r"<b>*a*</b> ![x](http://e.org) `c` &amp; \ www.e.org")], 10_000)
    assert (
        log.decode().rstrip().endswith(r"\<b\>\*a\*\</b\> !\[x\](http\://e.org) \`c\` \&amp; \\ www\.e.org")
    )


def test_a_log_too_large_to_send_keeps_its_end():
    log = logbook.markdown([Event(day * DAY // 3, note=f"é{day}.") for day in range(99, 0, -1)], 600)
    assert len(log) <= 600
    assert "left out" in log.decode()
    assert log.decode().endswith("é99.\n")


async def test_a_removed_note_is_not_quoted_in_history(gm, bob):
    await gm("note", text="The duke is the vampire")
    await gm.choose(await gm("notes"), "The duke is the vampire")
    assert "vampire" not in await bob("history")


async def test_mentions_and_custom_emoji_are_kept_as_names(server, ann, bob):
    guild = server.guild
    hidden = guild.create_text_channel(
        "plots", overwrites={guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    )
    people = f"<@{bob.id}> <@!7> <@&{guild.create_role('Bards').id}>"
    await ann("note", text=f"{people} <#{server.channel.id}> <#{hidden.id}> <a:grin:123>")
    found = await ann("notes", containing="bob")
    assert list(found.options) == ["@bob @unknown @Bards #table #unknown :grin:"]
