import pytest


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet set", {"traits": "might 1"}),
        ("sheet rename", {"name": "Fool"}),
        ("sheet delete", {}),
        ("sheet use", {}),
        ("sheet add", {"category": "trait", "name": "Folly"}),
        ("gear add", {"item": "stick"}),
        ("adjust", {"resource": "luck", "amount": "0"}),
        ("rest", {"period": "night"}),
        ("roll", {"dice": "might"}),
        ("xp spend", {"trait": "might"}),
        ("party remove", {}),
    ],
)
async def test_someone_elses_sheet_is_refused(pip, bob, command, options):
    assert "someone else's sheet" in await bob.refused(command, character="Pip", **options)


async def test_a_channels_gm_governs_its_party_and_nothing_else(server, pip, keeper, bob):
    other = server.guild.create_text_channel("other")
    await bob.at(other)("sheet new", name="Tam", game="scuffle")
    await keeper("sheet set", character="Pip", traits="might 5")
    await keeper.at(server.thread())("sheet approve", character="Pip")
    await keeper.refused("sheet set", character="Tam", traits="might 5")
    await keeper.refused("party add", character="Tam")
    assert "not in this channel's party" in await keeper.refused("xp award", character="Tam", amount=1)
    await keeper.at(other).refused("sheet set", character="Pip", traits="might 1")
    await keeper.refused("settings rule", game="scuffle", name="reroll", value="on")
    await keeper.refused("settings gm", who=bob.actor)


async def test_a_role_can_be_gm_of_the_server_until_removed(server, pip, gm):
    role = server.guild.create_role("Storytellers")
    teller = server.person("teller", roles=[role])
    await gm("settings gm", who=role, scope="server")
    assert f"<@&{role.id}>" in await teller("settings show")
    await teller("xp award", character="Pip", amount=1)
    await gm("settings gm", who=role, scope="server", remove=True)
    assert "/settings gm" in await teller.refused("xp award", character="Pip", amount=1)


async def test_where_nobody_is_named_the_starter_runs_only_the_fight(server, pip, gm, ann, bob):
    await gm("sheet new", name="Dragon", game="scuffle", npc=True)
    await bob("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await bob("damage", target="Pip", amount="2")
    assert server.sheet("Pip").state.bruises == 2
    await bob.refused("sheet set", character="Pip", traits="might 1")
    await bob.refused("sheet show", character="Dragon")
    assert "/settings gm" in await bob.refused("sheet approve", character="Pip")
    assert "/settings gm" in await bob.refused("xp award", character="Pip", amount=1)


async def test_once_a_gm_is_named_players_cannot_start_fights(keeper, bob):
    assert "Only a GM" in await bob.refused("init start", game="scuffle")


async def test_approval_locks_what_is_permanent(server, pip, gm, ann):
    await gm("sheet approve", character="Pip")
    assert "approved" in await ann.refused("sheet set", traits="might 5")
    await ann.refused("sheet add", category="quirk", name="Rich", cost=1)
    await ann.refused("gear add", item="doom", stats="damage 9")
    await ann("gear add", item="stick")
    await ann("adjust", resource="luck", amount="-1")
    await ann("damage", target="Pip", amount="1")
    await gm("sheet set", character="Pip", traits="might 4")
    await gm("sheet approve", character="Pip", revoke=True)
    await ann("sheet set", traits="might 5")
    assert server.sheet("Pip").traits["might"] == 5


async def test_an_npc_is_known_to_players_only_by_its_whole_name_and_a_word(server, pip, gm, ann):
    assert (await gm("sheet new", name="Dragon", game="scuffle", traits="might 9", npc=True)).private
    await gm("gear add", item="coat", character="Dragon")
    assert "Dragon" not in await ann("sheet list")
    assert "Dragon" not in await ann.refused("damage", target="Drag", amount="1")
    assert await ann.suggestions("damage", "target") == ["Pip"]
    assert await gm.suggestions("damage", "target") == ["Dragon", "Pip"]
    card = await gm("damage", target="Dragon", amount="5")
    assert "Dragon: Sore" in card
    assert "coat" not in card
    assert "/200" not in card
    assert "Total 12 = secret stats 11, d6 1" in await gm(
        "roll", dice="might+speed+speed", character="Dragon", rolls=[1]
    )
    assert "Might 9" in await gm("roll", dice="might", character="Dragon", visibility="me", rolls=[1])


async def test_settings_choose_the_game_and_its_switches(server, gm, ann):
    assert "Only a GM" in await ann.refused("settings game", game="scuffle")
    await gm("settings game", game="Scuffle", scope="server")
    assert (await ann("roll", dice="4", rolls=[3])).title == "Pass"
    await gm("settings rule", game="scuffle", name="reroll", value="Yes")
    assert "reroll-initiative: on (changed)" in await ann("settings show")
    assert "on or off" in await gm.refused("settings rule", game="scuffle", name="reroll", value="7")
    await gm("settings rule", game="scuffle", name="reroll", value="default")
    assert "(changed)" not in (await ann("settings show")).text.partition("Scuffle house rules")[2]


async def test_the_party_is_those_made_chosen_or_added_here(server, pip, ann, bob):
    other = server.guild.create_text_channel("other")
    await bob.at(other)("sheet new", name="Tam", game="scuffle")
    assert "Tam" not in await ann("party show")
    await bob("party add")
    await ann("party remove")
    party = await ann("party show")
    assert "Tam: 0/200 Fresh" in party
    assert "Pip" not in party


async def test_approval_keeps_made_up_gear_on_the_sheet(pip, gm, ann):
    await ann("gear add", item="stick")
    await gm("gear add", item="cursed ring", stats="damage 1", character="Pip")
    await gm("sheet approve", character="Pip")
    assert "approved" in await ann.refused("gear remove", item="cursed ring")
    await ann("gear remove", item="stick")
    await gm("gear remove", item="cursed ring", character="Pip")


async def test_being_gm_elsewhere_does_not_unlock_ones_own_character(server, pip, gm, ann):
    other = server.guild.create_text_channel("other")
    await gm.at(other)("settings gm", who=ann.actor)
    await gm("sheet approve", character="Pip")
    await ann("party remove")
    await ann.at(other)("party add")
    await ann.at(other).refused("sheet set", traits="might 5")
    await ann.at(other).refused("sheet approve", character="Pip", revoke=True)
    assert "another GM" in await ann.at(other).refused("xp award", character="Pip", amount=99)


async def test_a_channels_gm_governs_their_own_character_approved_there(keeper):
    await keeper("sheet new", name="Guide", game="scuffle")
    await keeper("sheet approve", character="Guide")
    assert "Guide gains 2" in await keeper("xp award", party=True, amount=2)


async def test_a_fights_starter_cannot_read_what_a_gm_brings_into_it(gm, bob):
    await gm("sheet new", name="Dragon", game="scuffle", traits="might 9", npc=True)
    await bob("init start", game="scuffle")
    await gm("init add", name="Wyrm", sheet="Dragon", rolls=[1])
    await gm("init add", name="Lurker", hidden=True, rolls=[1])
    assert "someone else's NPC" in await bob.refused("sheet show", character="Wyrm")
    assert "no character called" in await bob.refused("damage", target="Lurker", amount="1")
    assert await bob.suggestions("init remove", "character") == ["Wyrm"]
    assert "Wyrm: Sore" in await bob("damage", target="Wyrm", amount="1")


async def test_a_channels_gm_does_not_read_anothers_npc_in_the_history(gm, keeper):
    await gm("sheet new", name="Dragon", game="scuffle", traits="speed 7", npc=True)
    await gm("adjust", resource="luck", amount="-1", character="Dragon")
    await keeper("sheet new", name="Goblin", game="scuffle", npc=True)
    history = await keeper("history")
    assert "Goblin" in history
    assert "Dragon" not in history
    assert "Dragon: Luck 7 → 6" in await gm("history")


async def test_resting_an_npc_does_not_announce_it(gm):
    await gm("sheet new", name="Dragon", game="scuffle", npc=True)
    assert (await gm("rest", period="night", character="Dragon")).private


async def test_a_channels_gm_can_hand_a_sheet_on_but_not_take_it(pip, keeper, bob):
    assert "for themselves" in await keeper.refused("sheet give", character="Pip", player=keeper.actor)
    await keeper("sheet give", character="Pip", player=bob.actor)
    await bob("sheet set", traits="might 1")


async def test_a_players_target_is_the_copy_in_the_fight_not_its_secret_model(server, pip, gm, ann):
    await gm("sheet new", name="Orc", game="scuffle", npc=True)
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await gm("init add", name="Orc", sheet="Orc", count=2, initiative=1)
    assert "Orc 1 or Orc 2" in await ann.refused("damage", target="orc", amount="1")
    assert (await gm("sheet show", character="orc")).title == "Orc"


async def test_a_hidden_npcs_secret_roll_can_still_be_opened(gm):
    await gm("init start", game="scuffle")
    await gm("init add", name="Lurker", hidden=True, rolls=[1])
    sealed = await gm("roll", dice="might", character="Lurker", visibility="gm", rolls=[6])
    assert sealed.private
    assert "Lurker rolls" in await gm.click(sealed, "Open")
