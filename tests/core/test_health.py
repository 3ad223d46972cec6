import pytest


async def test_damage_takes_dice_through_armour_unless_exact(server, pip, ann):
    await ann("gear add", item="coat")
    assert "Damage 8 = 9, coat −1" in await ann("damage", target="Pip", amount="1d10+3", rolls=[6])
    await ann("damage", target="Pip", amount="2", exact=True)
    await ann("heal", target="Pip", amount="3")
    assert server.sheet("Pip").state.bruises == 7


async def test_damage_to_anothers_sheet_waits_for_apply_across_a_restart(server, pip, tam, ann, bob):
    waiting = await bob("damage", target="Pip", amount="4")
    assert f"<@{ann.id}>" in waiting
    assert server.sheet("Pip").state.bruises == 0
    await server.restart()
    assert "Pip's player" in await bob.click(waiting, "Apply", refusal=True)
    answers = await server.at_once(*[lambda: ann.actor.click(waiting.messages[0], label="Apply")] * 2)
    assert sorted(answer.refused for answer in answers) == [False, True]
    assert server.sheet("Pip").state.bruises == 4
    assert "Apply" not in waiting.buttons


async def test_damage_lands_at_once_between_combatants(server, pip, tam, gm, ann, bob):
    await gm("init start", game="scuffle")
    await ann("init join", rolls=[1])
    assert "Apply" in (await bob("damage", target="Pip", amount="4")).buttons
    await bob("init join", rolls=[1])
    await bob("damage", target="Pip", amount="3")
    assert server.sheet("Pip").state.bruises == 3


async def test_one_roll_of_damage_reaches_several_targets(server, pip, tam, gm):
    await gm("damage", target="pip, Tam,Pip", amount="1d6", rolls=[5])
    assert [server.sheet(name).state.bruises for name in ("Pip", "Tam")] == [5, 5]
    assert "Nobody" in await gm.refused("damage", target="Pip, Nobody", amount="1")


async def test_a_hidden_target_among_several_leaves_no_trace_in_public(server, pip, gm):
    await gm("init start", game="scuffle")
    await gm("init add", name="Lurker", hidden=True, rolls=[1])
    seen = await gm("damage", target="Lurker, Pip", amount="2")
    assert "Lurker" in seen
    assert "Pip" in seen.public
    assert "Lurker" not in seen.public
    assert "Someone" not in seen.public


async def test_a_name_with_a_comma_is_one_target(server, ann):
    await ann("sheet new", name="Pip, the Bold", game="scuffle")
    await ann("damage", target="Pip, the Bold", amount="1")
    assert server.sheet("Pip, the Bold").state.bruises == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either an amount"),
        ({"amount": "1", "pool": 2}, "either an amount"),
        ({"pool": 2}, "no damage pools"),
        ({"amount": "-2"}, "from 1 to 1,000"),
        ({"amount": "5000"}, "from 1 to 1,000"),
        ({"amount": "1", "type": "psychic"}, "Choose bruise"),
    ],
)
async def test_bad_damage_is_refused(pip, ann, options, cause):
    assert cause in await ann.refused("damage", target="Pip", **options)


async def test_only_a_gm_rests_the_party(server, pip, tam, gm, ann):
    await gm("damage", target="Pip, Tam", amount="5")
    await ann.refused("rest", period="night", party=True)
    assert "Pip: rested beside 1" in await ann("rest", period="night")
    assert server.sheet("Tam").state.bruises == 5
    await gm("rest", period="night", party=True)
    assert server.sheet("Tam").state.bruises == 0


async def test_healing_several_passes_over_the_unhurt(server, gm):
    for name in ("Hale", "Hurt"):
        await gm("sheet new", name=name, game="wod")
    await gm("damage", target="Hurt", amount="2")
    assert "Hale: Nothing to heal" in await gm("heal", target="Hale, Hurt", amount="1")
    assert server.sheet("Hurt").state.lethal == 1


async def test_healing_an_npc_does_not_count_its_wounds_aloud(gm, ann):
    await ann("sheet new", name="Medic", game="wod")
    await gm("init start", game="wod")
    await ann("init join", rolls=[1])
    await gm("init add", name="Thug", rolls=[1])
    await gm("damage", target="Thug", amount="3")
    assert (await ann("heal", target="Thug", amount="9", type="bashing")).title == "Healed"
    assert (await ann("heal", target="Thug", amount="9")).title == "Healed"


async def test_healing_that_comes_too_late_can_still_be_applied(ann, bob):
    await ann("sheet new", name="Hale", game="wod")
    waiting = await bob("heal", target="Hale", amount="1")
    assert (await ann.click(waiting, "Apply")).title == "Nothing to heal"


async def test_waiting_damage_can_be_declined(server, pip, ann, bob):
    waiting = await bob("damage", target="Pip", amount="4")
    assert (await ann.click(waiting, "Decline")).title == "Declined"
    assert server.sheet("Pip").state.bruises == 0
    assert "Apply" not in waiting.buttons
