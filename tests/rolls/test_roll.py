"""`/roll`, and who sees what it rolls."""

import pytest

from tests.harness import Seen


@pytest.mark.parametrize(
    ("typed", "rolls", "title"),
    [
        ("2d6+3", [4, 5], "12"),
        ("D10", [7], "7"),
        ("d%", [100], "100"),
        ("4d6kh3", [1, 6, 3, 4], "13"),
        ("2d20kl1", [17, 5], "5"),
        ("(1d6+2)*3", [4], "18"),
        ("2d10e10", [10, 3, 10, 2], "25"),
        ("3d6!", [6, 1, 2, 4], "13"),
        ("6d10>=7", [7, 6, 10, 1, 2, 8], "3 successes"),
        ("3d10 t7 ie10", [10, 2, 3, 7], "2 successes"),
        ("２d６\u00a0−\u00a03", [1, 1], "−1"),
        ("1d6 × 2", [3], "6"),
    ],
)
async def test_dice_in_every_typed_form(ann, typed, rolls, title):
    seen = await ann("roll", dice=typed, rolls=rolls)
    assert (seen.title, seen.private) == (title, False)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0d0", "at least 1 side"),
        ("1d1!", "forever"),
        ("1000000d6", "at most 1,000"),
        ("2d6+", "ends at"),
        ("1d6" + "+1" * 150, "at most 300"),
        ("# only a comment", "nothing to roll"),
        ("7", "/scuffle roll"),
        ("dex+melee", "/settings game"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(ann, typed, cause):
    assert cause in await ann.refused("roll", dice=typed)


async def test_a_modifier_does_not_mend_a_broken_roll(ann):
    assert "ends at" in await ann.refused("roll", dice="2d6*", modifier=2)


async def test_a_thousand_dice_all_display(ann):
    seen = await ann("roll", dice="1000d1000000", rolls=[999_999] * 1000)
    assert seen.title == "999999000"
    assert seen.text.split().count("999999") == 998  # The first and last wear the brackets.


async def test_modifier_and_both_kinds_of_comment(ann):
    seen = await ann("roll", dice="1d6 # luck", modifier=-2, comment="@everyone **now**", rolls=[5])
    assert seen.title == "3"
    assert "“luck · @everyone **now**”" in seen
    assert not seen.messages[0].content


async def test_a_plain_roll_writes_nothing(server, ann, pip):
    before = server.records()
    await ann("roll", dice="2d6", rolls=[1, 2])
    await ann("roll", dice="might", rolls=[1])
    assert server.records() == before


async def test_the_game_comes_from_the_character_or_the_channel(gm, ann, bob, pip):
    assert "Total 8 = Might 3, modifier 1, d6 4" in await ann("roll", dice="mgt", modifier=1, rolls=[4])
    await bob.refused("roll", dice="3")
    await gm("settings game", game="scuffle")
    assert (await bob("roll", dice="3", rolls=[4])).title == "Pass"


async def test_an_unknown_trait_or_anothers_sheet_is_refused(ann, bob, pip):
    assert "Did you mean Might?" in await ann.refused("roll", dice="mihgt")
    assert "someone else's" in await bob.refused("roll", dice="1d6", character="Pip")


async def test_a_plain_roll_takes_no_target(ann, pip, moss):
    assert "/contest" in await ann.refused("roll", dice="might", target="Moss")


async def test_visibility_me_is_private(ann):
    assert (await ann("roll", dice="1d20", visibility="me", rolls=[17])).private


async def test_only_a_gm_opens_or_reveals_a_secret_roll_even_after_a_restart(server, gm, ann, bob):
    sealed = await ann("roll", dice="1d1000", visibility="gm", rolls=[777])
    assert (sealed.title, sealed.private, sealed.buttons) == ("Secret roll", False, ["Open", "Reveal"])
    assert "[777]" not in sealed
    await server.restart()
    for player in (ann, bob):
        for label in sealed.buttons:
            assert "Only a GM" in await player.click(sealed, label, refusal=True)

    opened = await gm.click(sealed, "Open")
    assert (opened.title, opened.private) == ("777", True)
    revealed = await gm.click(sealed, "Reveal")
    assert (revealed.title, revealed.private) == ("777", False)
    assert Seen(server.channel.history()[:1]).buttons == []


async def test_a_double_click_reveals_once(server, gm, ann):
    [card] = (await ann("roll", dice="1d20", visibility="gm", rolls=[9])).public.messages
    answers = await server.at_once(*[lambda: gm.actor.click(card, label="Reveal")] * 2)
    assert sorted(seen.title for seen in answers) == ["9", "Can't do that"]


async def test_revealing_an_npcs_roll_keeps_its_traits(gm, goose):
    sealed = await gm("roll", dice="might+speed", character="Goose", visibility="gm", rolls=[2])
    assert "Might 5" in await gm.click(sealed, "Open")
    revealed = await gm.click(sealed, "Reveal")
    assert "Total 10" in revealed
    assert "Might" not in revealed
