import pytest

from tests.harness import components

AGAIN = "Roll again"


async def test_anyone_repeats_plain_dice_after_a_restart_and_is_named(server, ann, bob):
    first = await ann("roll", dice="d% # loot: 50%", modifier=3, rolls=[40])
    await server.restart()
    second = await bob.click(first, AGAIN, rolls=[7])
    assert second.title == "10"
    assert "“loot: 50%”" in second
    assert f"Rolled again by <@{bob.id}>" in second
    assert (await ann.click(second, AGAIN, rolls=[1])).title == "4"
    assert server.records() == []


async def test_it_reads_the_sheet_as_it_is_now(ann, pip):
    first = await ann("roll", dice="might", modifier=-1, rolls=[2])
    await ann("sheet set", traits="might 5")
    assert "Total 7 = Might 5, modifier −1, d6 3" in await ann.click(first, AGAIN, rolls=[3])


async def test_rights_are_checked_at_each_press(gm, ann, bob, pip):
    first = await ann("roll", dice="might", rolls=[2])
    assert "That roll is Pip's" in await bob.click(first, AGAIN, refusal=True)
    assert "Pip rolls" in await gm.click(first, AGAIN, rolls=[1])
    await ann("undo")
    assert "is gone" in await ann.click(first, AGAIN, refusal=True)


async def test_a_private_roll_stays_private(ann):
    first = await ann("roll", dice="1d6", visibility="me", rolls=[2])
    assert (await ann.click(first, AGAIN, rolls=[3])).private


@pytest.mark.parametrize("comment", ["x" * 300, "🎲" * 45, ":" * 30])
async def test_a_comment_too_long_to_carry_is_left_behind(ann, comment):
    first = await ann("roll", dice="1d6", comment=comment, rolls=[2])
    assert "“" not in await ann.click(first, AGAIN, rolls=[3])


async def test_the_button_goes_only_when_the_roll_overflows_its_id(ann):
    longest = await ann("roll", dice="1d6" + "+1" * 41, rolls=[1])
    assert len(components(longest.messages[0])[0]["custom_id"]) == 100
    assert (await ann("roll", dice="1d6" + "+1" * 40 + "+10", rolls=[1])).buttons == []


async def test_an_npcs_macro_is_not_put_in_a_public_button(gm, goose):
    await gm("macro save", name="honk", roll="might+speed", character="Goose")
    assert (await gm("roll", dice="honk", character="Goose", rolls=[1])).buttons == []
