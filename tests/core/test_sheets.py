import pytest

from bot import limits


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("might 3, speed 4", {"might": 3, "speed": 4}),
        ("Sneak=3; Animal Ken=2", {"sneak": 3, "animal ken": 2}),
        ("Mgt 4 Speed 2", {"might": 4, "speed": 2}),
        ("Might: ●●●○○\nSneak: ●○○○○", {"might": 3, "sneak": 1}),
        ("might +1, sneak+2", {"might": 2, "sneak": 2}),
        ("might 4, might −1", {"might": 3}),
        ("MIGHT\u00a0３，animal_ken 1", {"might": 3, "animal ken": 1}),
        ("mi 2, ani 5", {"might": 2, "animal ken": 5}),
    ],
)
async def test_traits_are_read_as_people_type_them(server, ann, typed, expected):
    await ann("sheet new", name="Pip", game="scuffle", traits=typed)
    assert server.sheet("Pip").traits == {"might": 1, "speed": 1} | expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("speed 5, mihgt 3", "Did you mean Might?"),
        ("sn 2", "Snare or Sneak"),
        ("might 6", "1 to 5 for a player character"),
        ("might -9", "not -6"),
        ("might", "needs a number"),
        ("3 might", "can't read"),
        ("side=green", "Choose red or blue"),
        ("might.lifting", "can't have a specialty"),
        (",", "Give each trait"),
    ],
)
async def test_a_bad_trait_names_its_cause_and_changes_nothing(pip, ann, typed, cause):
    assert cause in await ann.refused("sheet set", traits=typed)


async def test_a_sheet_shows_dots_details_specialties_and_gear(pip, ann):
    await ann("sheet set", traits="sneak 2, sneak.rooftops, side=red, evil")
    await ann("gear add", item="stick", name="Whacker")
    sheet = await ann("sheet show")
    assert sheet.private
    for line in ("●●●○○ Might", "●●○○○ Sneak (rooftops)", "Side: red · Evil", "Whacker (stick), main hand"):
        assert line in sheet


async def test_details_can_be_cleared(server, pip, ann):
    await ann("sheet set", traits="side blue, evil")
    assert server.sheet("Pip").details == {"side": "blue", "evil": "yes"}
    await ann("sheet set", traits="side=none, not evil")
    assert server.sheet("Pip").details == {}


async def test_a_resource_starts_full_and_follows_its_maximum(server, pip, ann):
    assert (await ann("adjust", resource="luck", amount="−3")).title == "Luck 4 → 1"
    await ann("sheet set", traits="speed 5")
    assert server.sheet("Pip").state.luck == 2
    assert (await ann("adjust", resource="lu", amount="5")).title == "Luck 2 → 5"
    assert "0 to 5" in await ann.refused("adjust", resource="luck", amount="+1")
    assert "not a number" in await ann.refused("adjust", resource="luck", amount="lots")


async def test_names_match_exactly_then_by_a_unique_beginning(ann):
    for name in ("Dan", "Daniel", "Дарья", "Danika"):
        await ann("sheet new", name=name, game="scuffle")
    for typed, meant in (("dan", "Dan"), ("DANIE", "Daniel"), ("дар", "Дарья")):
        assert (await ann("sheet show", character=typed)).title == meant
    assert "Daniel or Danika" in await ann.refused("sheet show", character="dani")
    assert "Did you mean Daniel" in await ann.refused("sheet show", character="Danyel")
    assert "taken" in await ann.refused("sheet new", name=" DAN ", game="scuffle")


@pytest.mark.parametrize(("name", "cause"), [("x" * 61, "at most 60"), ("\u200b", "at least one")])
async def test_a_name_must_fit(ann, name, cause):
    assert cause in await ann.refused("sheet new", name=name, game="scuffle")


async def test_the_default_is_the_channels_choice_and_then_the_latest(server, pip, ann):
    await ann("sheet new", name="Wren", game="scuffle")
    await ann("sheet use", character="Pip")
    assert (await ann("sheet show")).title == "Pip"
    assert (await ann.at(server.thread())("sheet show")).title == "Pip"
    assert (await ann.at(server.guild.create_text_channel("other"))("sheet show")).title == "Wren"
    await ann("sheet delete", character="Pip")
    assert (await ann("sheet show")).title == "Wren"


async def test_a_players_character_is_never_a_gms_default(pip, gm):
    assert "no character" in await gm.refused("sheet show")


async def test_rename_list_and_delete(server, pip, tam, ann):
    assert "taken" in await ann.refused("sheet rename", name="tam")
    await ann("sheet rename", name="Pippin")
    listing = await ann("sheet list")
    assert "Yours\nPippin · scuffle · your default here" in listing
    assert "Others'\nTam" in listing
    assert "whole name" in await ann.refused("sheet delete", character="Pip")
    await ann("sheet delete", character="pippin")
    assert "Pippin" not in await ann("sheet list")


async def test_servers_have_separate_sheets(server, pip):
    elsewhere = server.env.create_guild("Elsewhere").create_text_channel("table")
    cat = server.person("cat", manager=True, channel=elsewhere)
    assert "no character called" in await cat.refused("sheet show", character="Pip")
    await cat("sheet new", name="Pip", game="scuffle", traits="might 5")
    assert "●●●○○ Might" in await server.ann("sheet show")


async def test_sheet_quotas(monkeypatch, pip, ann, bob):
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    assert "One person can keep 1" in await ann.refused("sheet new", name="Two", game="scuffle")
    monkeypatch.setattr(limits, "SHEETS_PER_SERVER", 1)
    assert "A server can keep 1" in await bob.refused("sheet new", name="Two", game="scuffle")


async def test_custom_traits_roll_like_any_other(server, pip, ann):
    await ann("sheet add", category="trait", name="Rage 4")
    assert "Rage 4, Might 3" in await ann("roll", dice="rage+might", rolls=[1])
    assert "already knows Might" in await ann.refused("sheet add", category="trait", name="mgt")
    await ann("sheet remove", category="trait", name="rage")
    assert "no trait called" in await ann.refused("roll", dice="rage")
    assert "Every sheet has" in await ann.refused("sheet remove", category="trait", name="might")


async def test_entries_and_specialties_come_and_go(server, pip, ann):
    await ann("sheet add", category="quirk", name="Lucky", cost=2)
    await ann("sheet add", category="specialty", name="sneak.rooftops")
    assert "Lucky (2)" in await ann("sheet show")
    assert await ann.suggestions("sheet remove", "name", category="quirk") == ["Lucky"]
    await ann("sheet remove", category="quirk", name="luc")
    await ann("sheet remove", category="specialty", name="rooftops")
    assert (server.sheet("Pip").entries, server.sheet("Pip").specialties) == ([], {})


async def test_two_hands_hold_only_so_much(server, pip, ann):
    def in_use():
        return {item.base: item.place for item in server.sheet("Pip").gear if item.place}

    for item in ("stick", "lid", "coat"):
        await ann("gear add", item=item)
    assert "Put away: stick and lid." in await ann("gear add", item="plank")
    assert "both hands" in await ann.refused("gear equip", item="plank", hand="off")
    await ann("gear equip", item="stick", hand="off")
    assert in_use() == {"stick": "off hand", "coat": "body"}
    await ann("gear unequip", item="coat")
    await ann("gear remove", item="stick")
    assert in_use() == {}
    assert await ann.suggestions("gear equip", "item") == ["lid", "coat", "plank"]


async def test_autocomplete_finishes_the_last_trait_of_a_list(pip, ann):
    assert await ann.suggestions("sheet set", "traits", "might 3, sne") == ["might 3, Sneak"]
    assert "speed+Might" in await ann.suggestions("roll", "dice", "speed+mi")


async def test_a_combatants_name_is_taken_from_any_channel(server, pip, gm, ann):
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await gm("init add", name="Goose", rolls=[1])
    elsewhere = ann.at(server.guild.create_text_channel("other"))
    assert "taken" in await elsewhere.refused("sheet rename", name="Goose")


async def test_removing_a_trait_that_the_sheet_lacks_is_refused(pip, ann):
    assert "has no Sneak" in await ann.refused("sheet remove", category="trait", name="sneak")


async def test_a_detail_can_be_joined_to_its_value_by_of(server, pip, ann):
    await ann("sheet set", traits="side of red")
    assert server.sheet("Pip").details == {"side": "red"}
