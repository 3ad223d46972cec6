import pytest

from bot import limits


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet new", {"name": "Wren", "game": "scuffle"}),
        ("sheet set", {"traits": "might 5", "character": "Pip"}),
        ("sheet rename", {"name": "Pippin", "character": "Pip"}),
        ("sheet delete", {"character": "Pip"}),
        ("gear add", {"item": "coat", "character": "Pip"}),
        ("damage", {"target": "Pip", "amount": "3"}),
        ("xp award", {"amount": 2, "party": True}),
        ("settings game", {"game": "scuffle"}),
    ],
)
async def test_undo_puts_back_exactly_what_was_there(server, pip, gm, command, options):
    await gm("xp award", amount=1, character="Pip")
    before = server.records()
    await gm(command, **options)
    assert server.records() != before
    await server.restart()
    assert not (await gm("undo")).private
    assert server.records() == before


async def test_undo_walks_back_through_ones_own_actions(server, pip, tam, ann, bob):
    for amount in "12":
        await ann("damage", target="Pip", amount=amount)
    await bob("damage", target="Tam", amount="9")
    assert "Damage to Pip: 2 bruises" in await ann("undo")
    assert "Damage to Pip: 1 bruises" in await ann("undo")
    await ann("undo")
    assert "nothing to undo" in await ann.refused("undo")
    assert server.sheet("Tam").state.bruises == 9


async def test_a_later_change_blocks_undo_and_is_named(server, pip, gm, ann):
    await ann("damage", target="Pip", amount="1")
    await gm("damage", target="Pip", amount="5")
    await gm("heal", target="Pip", amount="5")
    assert "Healing for Pip" in await ann.refused("undo")
    await gm("undo")
    await gm("undo")
    await ann("undo")
    assert server.sheet("Pip").state.bruises == 0


async def test_the_button_undoes_once_and_only_for_its_author_or_a_gm(server, pip, gm, ann, bob):
    card = await ann("damage", target="Pip", amount="3")
    assert "Only a GM" in await bob.click(card, "Undo", refusal=True)
    await bob.refused("undo", person=ann.actor)
    answers = await server.at_once(*[lambda: gm.actor.click(card.messages[0], label="Undo")] * 2)
    assert sorted(answer.refused for answer in answers) == [False, True]
    assert server.sheet("Pip").state.bruises == 0


async def test_undoing_an_answer_asks_again_and_the_old_button_stays_dead(server, pip, tam, ann, bob):
    waiting = await bob("damage", target="Pip", amount="4")
    # The first answer takes the buttons away, but a slow phone may still show them.
    stale = waiting.messages[0]._message.components
    await ann.click(waiting, "Apply")
    again = await ann("undo")
    waiting.messages[0]._message.components = stale
    await ann.click(waiting, "Apply", refusal=True)
    await ann.click(again, "Apply")
    assert server.sheet("Pip").state.bruises == 4


async def test_a_deleted_sheet_cannot_return_to_a_taken_name(pip, ann, bob):
    await ann("sheet delete", character="Pip")
    await bob("sheet new", name="Pip", game="scuffle")
    assert "taken" in await ann.refused("undo")


async def test_undoing_a_private_action_is_private_too(gm):
    await gm("sheet new", name="Dragon", game="scuffle", npc=True)
    notice = await gm("undo")
    assert notice.private
    assert "Dragon" in notice


async def test_a_channels_gm_cannot_undo_what_is_not_theirs_to_govern(server, gm, bob):
    keeper = server.person("keeper")
    await gm("settings gm", who=keeper.actor)
    assert "not the GM of" in await keeper.refused("undo")
    await bob.at(server.guild.create_text_channel("other"))("sheet new", name="Tam", game="scuffle")
    await bob("sheet set", traits="might 3")
    assert "not the GM of" in await keeper.refused("undo")


async def test_undoing_the_end_of_a_fight_brings_back_its_npcs_and_turn(server, pip, gm, ann):
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[6])
    await gm("init add", name="Goose", rolls=[1])
    await gm("init next")
    await gm("init end")
    assert "Pip's turn" in await gm("undo")
    assert "Goose" in server.tracker()
    assert "Goose's turn" in await ann.click(server.tracker(), "Next")


async def test_a_fights_starter_undoes_wounds_and_turns_in_it(server, pip, ann, bob):
    await bob("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await ann("damage", target="Pip", amount="3")
    await bob("undo", person=ann.actor)
    assert server.sheet("Pip").state.bruises == 0
    await bob("undo", person=ann.actor)
    assert "Pip" not in server.tracker()


async def test_starting_a_fight_is_no_way_to_undo_an_approval(pip, gm, ann):
    await ann("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await gm("sheet approve", character="Pip")
    assert "not the GM of" in await ann.refused("undo", person=gm.actor)


async def test_a_fights_starter_cannot_undo_what_lies_outside_it(server, pip, tam, gm, ann, bob):
    starter = server.person("starter")
    await starter("init start", game="scuffle")
    await bob("damage", target="Pip", amount="4")
    await starter.refused("undo", person=bob.actor)
    await ann("init join", rolls=[1])
    await ann("sheet give", player=bob.actor)
    await starter.refused("undo", person=ann.actor)


async def test_a_channels_gm_can_undo_a_departure_from_the_party(pip, keeper, ann):
    await ann("party remove")
    await keeper("undo")
    assert "Pip" in await ann("party show")


@pytest.mark.parametrize(("command", "options"), [("init end", {}), ("init remove", {"character": "Goose"})])
async def test_undo_does_not_revive_an_attack_that_has_lost_its_fight(pip, gm, ann, command, options):
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await gm("init add", name="Goose", rolls=[6])
    swing = await gm.click(await gm("init next"), "Attack")
    await ann.click(swing, "Duck")
    await gm(command, **options)
    assert "has gone" in await ann.refused("undo")


async def test_undo_keeps_to_the_limit_on_sheets(pip, gm, ann, monkeypatch):
    monkeypatch.setattr(limits, "SHEETS_PER_PLAYER", 1)
    await gm("sheet delete", character="Pip")
    await ann("sheet new", name="Wren", game="scuffle")
    assert "Delete one first" in await gm.refused("undo", person=gm.actor)


async def test_a_wound_can_be_undone_after_its_dealer_has_gone(server, pip, gm, ann):
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[1])
    await gm("init add", name="Goose", rolls=[6])
    await ann.click(await gm.click(await gm("init next"), "Attack"), "Take it")
    await gm("init remove", character="Goose")
    assert (await gm("undo", person=ann.actor)).buttons == []
    assert server.sheet("Pip").state.bruises == 0
    assert "Waiting" not in server.tracker()


async def test_asking_to_undo_for_another_tells_nothing_of_their_private_actions(gm, ann):
    assert "Only a GM" in await ann.refused("undo", person=gm.actor)


async def test_a_hidden_npc_joining_neither_blocks_an_undo_nor_shows(server, gm, ann):
    await gm("init start", game="scuffle")
    await ann("sheet new", name="Kit", game="scuffle")
    await ann("init join", rolls=[4])
    await gm("init add", name="Lurker", hidden=True, rolls=[1])
    assert "Lurker" not in await ann("undo")
    screen = await gm("init show")
    assert ("Lurker" in screen, "Kit" in screen) == (True, False)
