"""The text of the cards. A change of wording should fail here, and hardly anywhere else."""

import pytest

from bot.rules.harm import Harm, Healing
from bot.rules.secrets import concealed, revealed
from bot.rules.wod import GAME
from bot.rules.wod.actions import Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.magic import Cast
from bot.rules.wod.roll import Roll
from bot.words.entries import entry_lines
from bot.words.markup import BOLD, D10S, bold
from bot.words.telling import tell
from tests.wod.rules import answer, kyla, landed, mage, play, selena
from tests.wod.table import MAGE, SELENA, dice, make


def text(played, reading=revealed):
    card = tell(played.facts).reworded(reading)
    return [line.replace(D10S, "").replace(BOLD, "") for line in (card.summary, *card.lines)]


def test_a_roll():
    actor = selena("melee.knives", fighting=True, house={"ones-cancel": True})
    actor.turn.used = 1
    assert text(play(Roll(pool="melee.knives-1+wp@6", needed=3), actor, rolls=[10, 6, 1, 2], round=1)) == [
        "Selena rolls: Failure",
        "🎲 [10 6 1, extra 2] difficulty 6, 1s cancel 1",
        "Pool 3 = Melee 3, −1, knives 1",
        "Spent 1 Willpower (4 left): +1 success",
        "Difficulty 6 instead of the usual 7",
        "2 successes of 3 needed",
        "No action left, so it counts as reflexive.",
    ]


def test_a_split_and_its_actions():
    actor, own_turn = selena(fighting=True, turn_pass=1), {"round": 1, "actors_turn": True}
    assert text(play(Split(actions=3), actor, **own_turn)) == [
        "Selena splits: 3 actions",
        "Dice: −3, −4 then −5",
        "One action comes on initiative, the rest at the round's end. A dodge uses the next one.",
    ]
    cards = [text(play(Act(what=what), actor, by_gm=True, **own_turn)) for what in ("run", "", "", "")]
    assert cards[0] == ["Selena acts: 2 actions left", "“run”", "Action 1 of 3"]
    assert cards[1][1:] == ["Action 2 of 3", "Early: this action belongs at the round's end."]
    assert cards[3] == ["Selena acts: No action left", "No action left: the GM allows it."]


def test_an_exchange_has_each_rolls_dice_above_its_arithmetic():
    hit = play(Attack(needed=2), selena(), kyla("dodge.sidestep", fighting=True), rolls=dice(7, 4), round=1)
    assert text(hit) == [
        "Selena attacks Kyla (Knife): Hit",
        "Attack roll 🎲 [8 8 8 8 3 3 3] difficulty 7",
        "Pool 7 = Dexterity 4, Melee 3",
        "4 successes of 2 needed",
        "Kyla may defend.",
    ]
    assert text(answer(hit, "Dodge with…", round=1)) == ["Selena attacks Kyla: 4 successes to dodge"]
    assert text(answer(hit, "Split and dodge", dice(4, 1) + dice(2, 2), round=1)) == [
        "Selena attacks Kyla: Hit: 2 lethal",
        "Dodge roll 🎲 [8 3 3 3] difficulty 7",
        "Dodge dice 4 = Dexterity 3, Dodge 3, split −2",
        "Cancels 1 of 4 successes; the attack needs 2 · Action 1 of 2",
        "Damage dice 5 = Strength 3, Knife 1, extra successes 1",
        "Soak 3 = half Stamina 2, armour 1",
        "Damage roll 🎲 [8 8] 2 dice after soak",
        "Kyla: ☒☒☐☐☐☐☐ −1 Hurt",
    ]


def test_an_exchange_between_npcs_as_players_see_it():
    defender = kyla(gear="flak jacket", npc=True, fighting=True)
    defender.turn.used = 1
    hit = play(Attack(willpower=True), selena(npc=True), defender, rolls=[*dice(7, 1), 3], round=1)
    assert text(hit, concealed) == [
        "Selena attacks Kyla: Hit: no damage",
        "Attack roll 🎲 [8 3 3 3 3 3 3] difficulty 7",
        "Pool 7",
        "+1 success from Willpower",
        "2 successes",
        "Kyla has no action or no dice left to dodge with.",
        "Damage dice 5 = secret stats 4, extra successes 1",
        "Soak 6",
        "Damage roll 🎲 [3] 1 die, as soak always leaves one",
        "Kyla: Unhurt",
    ]
    assert text(answer(hit, "Free dodge", dice(4, 2), round=1), concealed) == [
        "Selena attacks Kyla: Dodged",
        "The hit on Kyla is taken back, and met afresh.",
        "Dodge roll 🎲 [8 8 3 3] difficulty 7",
        "Dodge dice 4",
        "Cancels 2 of 2 successes · Free, from the GM",
    ]


def test_a_casting_reads_from_the_dice_down_to_its_costs():
    cast = Cast(spheres="forces 3", modifier=4, quintessence=1, vulgarity="vulgar")
    played = play(cast, mage(npc=True), rolls=[9, 9, 8])
    assert text(played) == [
        "Selena casts Forces 3 (vulgar): 2 successes",
        "🎲 [9 9 8] difficulty 9",
        "Pool 3 = Arete 3",
        "Difficulty 10 = base 4, Forces 3, modifier 4, Quintessence −1",
        "It stops at 9, and takes 1 success more",
        "2 successes of 2 needed",
        "Spent 1 Quintessence (2 left)",
        "Paradox +3 (now 3)",
    ]
    assert text(played, concealed) == [
        "Selena casts a spell (vulgar): 2 successes",
        "🎲 [9 9 8] difficulty 9",
        "Pool 3",
        "Difficulty 10 = base 4, secret stats 2, modifier 4",
        "It stops at 9, and takes 1 success more",
        "2 successes of 2 needed",
    ]


def test_a_full_track_death_and_healing():
    victim = selena()
    blows = [Harm(amount=7, type="bashing"), Harm(amount=2, type="aggravated"), Harm(amount=6, type="lethal")]
    cards = [text(landed(victim, change)) for change in (*blows, blows[0], Healing(restored=2))]
    assert cards[1] == [
        "Applied to Selena: 2 aggravated",
        "The track is full: 2 bashing turned aggravated.",
        "Selena: ✱✱◪◪◪◪◪ Incapacitated",
    ]
    assert cards[3:] == [
        ["Applied to Selena: No effect", "Selena: ✱✱☒☒☒☒☒ Dead"],
        [
            "Applied to Selena: Healed 2 lethal",
            "Selena was dead, and lives again.",
            "Selena: ✱✱☒☒☒☐☐ −2 Mauled",
        ],
    ]


async def test_what_odds_are_worked_out_from(ann, pair):
    async def workings(roll, **options):
        return (await ann("odds", roll=roll, **options)).text.partition("Worked out from\n")[2].splitlines()

    await ann("sheet set", traits=MAGE)
    assert await workings("knife", target="Kyla") == [
        "Pool 7 = Dexterity 4, Melee 3",
        "Difficulty 7, 1 needed",
        "Dodge dice 6 = Dexterity 3, Dodge 3",
        "Damage dice 4 = Strength 3, Knife 1, and any extra successes",
        "Soak 3 = half Stamina 2, armour 1",
    ]
    assert await workings("cast life 1", options="willpower", modifier=-3) == [
        "Pool 3 = Arete 3",
        "Difficulty 3, 1 needed, 1 from Willpower",
        "Difficulty 2 = base 4, Life 1, modifier −3",
        "Difficulty never goes below 3",
        "Paradox +0, or +1 on a botch",
    ]


async def test_a_sheet_looks_like_a_sheet(ann):
    await make(ann, "Selena", f"{SELENA}, {MAGE}, melee.knives, paradox 2", "knife", "kevlar vest")
    await ann("damage", target="Selena", amount="2")
    sheet = await ann("sheet show")
    for line in [
        "●●●○○ Melee (knives)",
        "Willpower ●●●●● 5 of 5",
        "Quintessence 3\nParadox 2",
        "☒☒☐☐☐☐☐ −1 Hurt",
        "Initiative 6 + d10",
        "Soak 5 bashing · 4 lethal · 0 aggravated",
        "Knife, main hand: Melee, Strength + 1 lethal",
        "Kevlar vest, worn: soak +3, Dexterity pools −1",
    ]:
        assert line in sheet


@pytest.mark.parametrize(("weapon", "ranges"), [("Knife", []), ("Rifle", [f"{bold('Range')} 200 yards"])])
def test_only_a_weapon_with_a_range_lists_one(weapon, ranges):
    assert [line for line in entry_lines(GAME.book.weapons.get(weapon)) if "Range" in line] == ranges
