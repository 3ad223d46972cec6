"""The order of play, and who may change it."""

import pytest

from tests.fights.melee import order, titles


async def test_turns_go_highest_first_and_ping_their_player(server, goose, gm, ann, bob):
    assert order(server.tracker()) == ["Pip", "Goose", "Tam"]
    turn = await gm("init next")
    assert (turn.title, turn.messages[0].content) == ("Pip's turn", f"<@{ann.id}>")
    assert "10 Pip · 7 Goose · 5 Tam" in turn
    assert "▶ 10 Pip" in server.tracker()
    assert f"<@{gm.id}>" in await ann("init next")
    assert f"<@{bob.id}>" in await gm("init next")
    assert "Round 2" in await bob("init next")
    assert server.tracker().title == "Round 2"
    assert len(server.channel.pinned_messages()) == 1


async def test_a_tie_goes_to_the_higher_modifier_then_to_a_roll_off(server, fight, gm):
    await gm("init add", name="Fox", traits="speed 5", rolls=[5])
    await gm("init add", name="Hen", count=2, traits="speed 2", rolls=[3, 3])
    # Tam and both hens have 2 + 3. Hen 2 wins outright, and the other two roll again.
    await gm("init next", rolls=[4, 4, 9, 2, 7])
    assert order(server.tracker()) == ["Fox", "Pip", "Hen 2", "Hen 1", "Tam"]
    assert "roll-off 4 then 7" in await gm("init show")
    assert await titles(gm, 7) == ["Pip", "Hen 2", "Hen 1", "Tam", "Fox", "Pip", "Hen 2"]


async def test_a_latecomer_rolls_off_without_moving_the_others(server, fight, gm):
    await gm("init add", name="Hen", rolls=[3])
    await gm("init next", rolls=[8, 2])
    await gm("init add", name="Duck", rolls=[3, 5])
    assert order(server.tracker()) == ["Pip", "Tam", "Duck", "Hen"]


async def test_a_fixed_value_outlasts_rerolls_until_it_is_unfixed(server, fight, gm):
    await gm("settings rule", game="melee", name="reroll-initiative", value="on")
    await gm("init set", character="Tam", initiative=8)
    assert await titles(gm, 2) == ["Pip", "Tam"]
    assert "8 Tam · 5 Pip" in await gm("init next", rolls=[1])
    assert "Tam: 3 = Speed 2, 🎲 1" in await gm("init set", character="Tam", reroll=True, rolls=[1])
    assert await titles(gm, 1) == ["Pip"]
    assert "8 Tam · 6 Pip" in await gm("init next", rolls=[2, 6])


async def test_the_fallen_are_passed_over(goose, gm):
    await gm("damage", target="Goose", amount="200")
    assert await titles(gm, 3) == ["Pip", "Tam", "Pip"]
    await gm("damage", target="Pip, Tam", amount="200")
    assert "Nobody in this fight can act" in await gm.refused("init next")


async def test_extra_actions_come_at_the_end_of_the_round(server, goose, gm, ann):
    await ann.click(await gm("init next"), "Hurry")
    assert "hurrying" in server.tracker()
    assert await titles(gm, 2) == ["Goose", "Tam"]
    extra = await gm("init next")
    assert extra.title == "Pip's turn"
    assert "Round 1 · pass 2" in extra
    assert "Round 2" in await gm("init next")
    assert "hurrying" not in server.tracker()


@pytest.mark.parametrize(
    ("initiative", "rest"),
    [
        (20, ["Fox", "Tam", "Fox", "Pip"]),
        (6, ["Fox", "Tam", "Pip", "Goose"]),
        (1, ["Tam", "Fox", "Pip", "Goose"]),
    ],
)
async def test_a_latecomer_acts_once_in_the_round_that_it_joins(goose, gm, initiative, rest):
    await titles(gm, 2)
    await gm("init add", name="Fox", initiative=initiative)
    assert await titles(gm, 4) == rest


async def test_changing_places_gives_nobody_a_second_turn(goose, gm, ann):
    await titles(gm, 2)
    await gm("init set", character="Pip", initiative=1)
    await gm("init set", character="Tam", initiative=30)
    await ann("init remove")
    await ann("init join", rolls=[1])
    assert await titles(gm, 4) == ["Tam", "Tam", "Goose", "Pip"]


async def test_leaving_on_ones_turn_passes_it(server, goose, gm, ann):
    await gm("init next")
    assert "Goose's turn" in await ann("init remove")
    assert "Tam's turn" in await gm("init remove", character="Goose")
    assert "turn" not in await gm("init remove", character="Tam")
    assert order(server.tracker()) == []


async def test_copies_are_numbered_and_can_share_a_turn(server, fight, gm):
    await gm("init add", name="Rat", count=3, share_turn=True, rolls=[6])
    await gm("damage", target="Rat 2", amount="200")
    assert await titles(gm, 3) == ["Pip", "Turn of Rat 1 and Rat 3", "Tam"]
    await gm("init set", character="Rat 1", initiative=1)
    assert (await gm("init add", name="rat", initiative=0)).title == "Added rat 4"
    assert order(server.tracker()) == ["Pip", "Rat 2", "Rat 3", "Tam", "Rat 1", "rat 4"]
    await gm("init remove", character="rat")
    assert order(server.tracker()) == ["Pip", "Tam"]


async def test_a_double_click_on_next_acts_once(server, goose, gm):
    tracker = server.tracker().messages[0]
    results = await server.at_once(*[lambda: gm.actor.click(tracker, label="Next")] * 2)
    assert sorted(seen.title for seen in results) == ["Can't do that", "Pip's turn"]
    assert "▶ 10 Pip" in server.tracker()


async def test_an_undone_turn_has_new_buttons_and_the_old_stay_dead(goose, gm):
    first = await gm("init next")
    await gm("init next")
    restored = await gm("undo")
    assert "Pip's turn" in restored
    await gm.click(first, "End turn", refusal=True)
    assert (await gm.click(restored, "End turn")).title == "Goose's turn"


async def test_a_restart_loses_nothing(server, goose, gm, ann):
    turn = await gm("init next")
    await server.restart()
    assert (await ann.click(turn, "Attack")).title == "3 bruises"
    assert (await ann.click(server.tracker(), "Next")).title == "Goose's turn"
    assert "▶ 7 Goose: Sore" in server.tracker()


async def test_channels_threads_and_servers_keep_their_own_fights(server, goose, gm, ann):
    abroad = server.env.create_guild().create_text_channel("table")
    places = [server.guild.create_text_channel("other"), server.thread(), abroad]
    gms = [gm.at(places[0]), gm.at(places[1]), server.person("stranger", manager=True, channel=abroad)]
    before = server.tracker().text
    for number, other in enumerate(gms):
        await other("init start", game="melee")
        await other("init add", name="Goose", initiative=number)
        await other("init next")
    await gms[0]("damage", target="Goose", amount="1")
    await gms[2]("init end")
    assert "▶ 0 Goose: Sore" in server.tracker(places[0])
    assert "▶ 1 Goose: Fresh" in server.tracker(places[1])
    assert server.tracker().text == before
    assert f"<#{server.channel.id}>" in await ann.at(places[0]).refused("init join")


async def test_ending_frees_the_sheets_and_drops_the_npcs(server, goose, gm, ann):
    await ann.click(await gm("init next"), "Jab")
    ended = await gm("init end")
    assert "Goose: Fresh" in ended
    assert {kind for _, kind, _, _ in server.records()} == {"sheet", "choice"}
    assert server.channel.pinned_messages() == []
    await gm("undo")
    assert "Goose to answer Pip" in server.tracker()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("init next", {}),
        ("init end", {}),
        ("init add", {"name": "Ally"}),
        ("init set", {"initiative": 99}),
        ("init set", {"reroll": True}),
        ("init remove", {"character": "Pip"}),
        ("init remove", {"character": "Goose"}),
        ("init effect", {"name": "Cursed", "character": "Pip"}),
        ("init declare", {"action": "flee", "character": "Pip"}),
    ],
)
async def test_a_player_runs_only_their_own_character(goose, gm, bob, command, options):
    await gm("init next")
    await bob.refused(command, **options)


async def test_with_no_gm_named_whoever_starts_a_fight_runs_it(server, gm, ann, bob):
    await bob("sheet new", name="Tam", game="melee")
    await ann("init start", game="melee")
    await ann("init add", name="Goose", traits="might 5", initiative=1)
    await bob.refused("init join", initiative=99)
    await bob("init join", rolls=[3])
    await bob.refused("init next")
    turn = await ann("init next")
    await ann.click(turn, "Attack", refusal=True)
    await ann.click(turn, "End turn")
    await ann("init end")
    await gm("settings gm", who=gm.actor)
    assert "/settings gm" in await ann.refused("init start", game="melee")


@pytest.mark.parametrize("command", ["join", "next", "show", "end"])
async def test_without_a_fight_the_refusal_says_how_to_start_one(gm, command):
    assert "/init start" in await gm.refused(f"init {command}")


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("start", {"game": "melee"}, "already running"),
        ("join", {"character": "Pip"}, "already in this fight"),
        ("add", {"name": "Rat", "count": 99}, "at most 100"),
        ("add", {"name": "Rat", "traits": "mihgt 3"}, "Might"),
        ("add", {"name": "x" * 61}, "60 characters"),
        ("set", {"character": "Pip"}, "Give an initiative"),
        ("set", {"character": "Pip", "initiative": 3, "reroll": True}, "not both"),
        ("set", {"character": "Pip", "hidden": True}, "Only NPCs"),
    ],
)
async def test_bad_input_is_refused(fight, gm, command, options, cause):
    assert cause in await gm.refused(f"init {command}", **options)
