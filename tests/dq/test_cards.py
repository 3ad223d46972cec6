"""The text of the cards. With an NPC, each is shown whole and then as players see it."""

from bot.rules.dq import GAME
from bot.rules.dq.act import Act
from bot.rules.dq.attack import Attack
from bot.rules.dq.creation import RollPoints
from bot.rules.dq.cures import Treat
from bot.rules.dq.items import DestroyItem, GiveItem, ListItems, LoseItem, UseItem
from bot.rules.dq.magic import Cast
from bot.rules.dq.rituals import Invest, Meditate, Store
from bot.rules.dq.roll import Roll
from bot.rules.dq.stance import Ready, TakeStance
from bot.rules.health import Rest
from bot.rules.secrets import concealed, revealed
from bot.words.markup import BOLD, D10S
from bot.words.telling import tell
from tests.dq.table import person, play


def text(facts, reading):
    card = tell(facts).reworded(reading)
    sections = [line for section in card.sections for line in (section.heading, *section.lines)]
    return (
        "\n".join([f"[{card.tone}] {card.summary}", *card.lines, *sections])
        .replace(D10S, "")
        .replace(BOLD, "*")
        + "\n"
    )


def cards(actor, target, *moves):
    told = [play(move, actor, target, rolls=rolls, round=1, by_gm=True).facts for move, *rolls in moves]
    readings = (revealed, concealed) if actor.npc or (target and target.npc) else (revealed,)
    return "\n" + "\n".join(text(facts, reading) for facts in told for reading in readings)


def thug():
    return person("Thug", "dagger 3, assassin 6, kite 2", "dagger, kite, padded", npc=True)


def adept(**standing):
    traits = "college=fire, S-1 0, S-2 5, investment 8"
    return person("Ember", traits, "scale", knows={"Fatigue Storage": ""}, **standing)


def test_strikes():
    ada = person("Ada", "broadsword 3", "dagger, broadsword", fighting=True)
    moves = (Attack(weapon="broadsword"), 67, 1), (Attack(), 3, 42, 1), (Attack(), 99, 90)
    assert (
        cards(ada, person("Bo", "", "padded"), *moves)
        == """
[good] Ada attacks Bo (Broadsword): Hit: 3 fatigue
Attack roll 🎲 *67*
*Strike chance 67%* = Broadsword 55, MD 15, rank bonus 12, defence −15
A roll of 1–10 goes past armour to EN; 1–3 may be grievous
*Damage 5* = 🎲 1, Broadsword 4
Armour stops 2, so *3* gets through
Bo: FT 17/20 EN 15/15 Tired
Readies Broadsword, putting away Dagger.
An extra action: this pulse was spent readying a weapon.

[good] Ada attacks Bo (Broadsword): Hit: 7 endurance, Lost Ear
Attack roll 🎲 *3*
*Strike chance 67%* = Broadsword 55, MD 15, rank bonus 12, defence −15
A roll of 1–10 goes past armour to EN; 1–3 may be grievous
Injury roll 🎲 *42*, needing 21–80: grievous
*Damage 7* = 🎲 1, Broadsword 4, injury 2, past armour
Bo's armour is torn, and now stops 0.
*Lost Ear* until it is lifted: −2 to pc
Bo: FT 17/20 EN 8/15 Stunned
*Grievous injury*: Lost Ear.
An extra action: this pulse was spent striking.

[dire] Ada attacks Bo (Broadsword): Miss: weapon broken
Attack roll 🎲 *99*
*Strike chance 97%* = Broadsword 55, MD 15, rank bonus 12, stunned 15
A roll of 1–15 goes past armour to EN; 1–5 may be grievous
Grip roll 🎲 *90*, needing 45 or less (3×MD): Broadsword breaks, and is off the sheet
An extra action: this pulse was spent striking.
"""
    )


def test_strikes_by_and_at_an_npc():
    assert (
        cards(thug(), person("Bo"), (Attack(), 40, 1), (Attack(), 100, 90))
        == """
[good] Thug attacks Bo (Dagger): Hit: 3 fatigue
Attack roll 🎲 *40*
*Strike chance 52%* = Dagger 40, MD 15, rank bonus 12, defence −15
A roll of 1–10 goes past armour to EN (assassin +2); 1–3 may be grievous
*Damage 3* = 🎲 1, assassin 2
Bo: FT 17/20 EN 15/15 Tired

[good] Thug attacks Bo: Hit: 3 fatigue
Attack roll 🎲 *40*
*Strike chance 52%* = secret stats 67, defence −15
A roll of 1–10 goes past armour to EN; 1–3 may be grievous
*Damage 3* = 🎲 1, secret stats 2
Bo: FT 17/20 EN 15/15 Tired

[dire] Thug attacks Bo (Dagger): Miss: weapon dropped
Attack roll 🎲 *100*
*Strike chance 52%* = Dagger 40, MD 15, rank bonus 12, defence −15
A roll of 1–10 goes past armour to EN (assassin +2); 1–3 may be grievous
Grip roll 🎲 *90*, needing 33 or less (3×MD): Dagger falls, and must be readied again

[dire] Thug attacks Bo: Miss: weapon dropped
Attack roll 🎲 *100*
*Strike chance 52%* = secret stats 67, defence −15
A roll of 1–10 goes past armour to EN; 1–3 may be grievous
Grip roll 🎲 *90*: the weapon falls, and must be readied again
"""
    )
    assert (
        cards(person("Bo", "", "mace"), thug(), (Attack(), 20, 1))
        == """
[good] Bo attacks Thug (Mace): Hit: 2 fatigue
Attack roll 🎲 *20*
*Strike chance 25%* = Mace 50, defence −25
*Defence 25* = AG 15, Kite 10
A roll of 1–4 goes past armour to EN; 1 may be grievous
*Damage 4* = 🎲 1, Mace 4, PS short −1
Armour stops 2, so *2* gets through
Thug: FT 18/20 EN 15/15 Tired

[good] Bo attacks Thug (Mace): Hit: 2 fatigue
Attack roll 🎲 *20*
*Strike chance 25%* = Mace 50, secret stats −25
A roll of 1–4 goes past armour to EN; 1 may be grievous
*Damage 4* = 🎲 1, Mace 4, PS short −1
Armour stops 2, so *2* gets through
Thug: Tired
"""
    )


def test_spells():
    bolt = Cast(spell="S-2", damage="d10-5", resist=True)
    moves = (bolt, 5, 90, 2), (bolt, 50, 25), (bolt, 90, 64, 3), (Cast(spell="G-7"), 30, 7)
    assert (
        cards(adept(), person("Bo"), *moves)
        == """
[good] Ember casts S-2 Bolt of Fire on Bo: Double effect: 2 fatigue
Cast roll 🎲 *5*
*Cast chance 55%* = base 40, rank bonus 15
Resistance roll 🎲 *90*: Bo fails to resist
*Resistance 25%* = WP 15, no college 20, spell −10
*Damage 2* = 🎲 1d10 [2] − 5, at least 1, ×2
Bo: FT 18/20 EN 15/15 Tired
Range 150 ft. A resistance roll of 91 or more sets the target alight.
Spent 2 FT (18 left)
⚠ Cold iron: this armour hinders magic, as the GM sees fit.

[bad] Ember casts S-2 Bolt of Fire on Bo: Resisted
Cast roll 🎲 *50*
*Cast chance 55%* = base 40, rank bonus 15
Resistance roll 🎲 *25*: Bo resists
*Resistance 25%* = WP 15, no college 20, spell −10
Range 150 ft. A resistance roll of 91 or more sets the target alight.
Spent 2 FT (16 left)
⚠ Cold iron: this armour hinders magic, as the GM sees fit.

[dire] Ember casts S-2 Bolt of Fire on Bo: Backfire: Deafness
Cast roll 🎲 *90*
*Cast chance 55%* = base 40, rank bonus 15
Backfire roll 🎲 *64*: Deafness
Spent 2 FT (14 left)
⚠ Cold iron: this armour hinders magic, as the GM sees fit.
Ember: Deafness
*Deafness* for 3 weeks

[good] Ember casts G-7 Fireproofing on Bo: Success: Fireproofing
Cast roll 🎲 *30*
*Cast chance 30%* = base 30
*Fireproofing* for 7 minutes: stops ordinary fire
By touch.
Spent 1 FT (13 left)
⚠ Cold iron: this armour hinders magic, as the GM sees fit.
"""
    )
    assert (
        cards(adept(npc=True), None, (Cast(spell="G-7"), 30, 7))
        == """
[good] Ember casts G-7 Fireproofing: Success: Fireproofing
Cast roll 🎲 *30*
*Cast chance 30%* = base 30
*Fireproofing* for 1 week: stops ordinary fire
By touch.
Spent 1 FT (19 left)
⚠ Cold iron: this armour hinders magic, as the GM sees fit.

[good] Ember casts a spell: Success
Cast roll 🎲 *30*
*Cast chance 30%*
"""
    )


def test_items():
    ruby, opal = (Invest(item="ruby", spell="light"), 50), (Invest(item="opal", spell="light", hours=1), 1)
    moves = ruby, opal, (UseItem(item="ruby"), 50, 7), (GiveItem(item="ruby"),), (LoseItem(item="opal"),)
    more = (Store(item="staff"), 50), (ListItems(),), (DestroyItem(item="staff"),)
    assert (
        cards(adept(), person("Bo"), *moves, *more)
        == """
[good] Ember invests ruby: Success
Roll 🎲 *50*
*Chance 69%* = MA 15, rank bonus 24, time bonus 30
⚠ Cold iron: this armour hinders magic, as the GM sees fit.
ruby holds 8 charges of Light.

[good] Ember invests opal: Success
Roll 🎲 *1*
*Chance 42%* = MA 15, rank bonus 24, time bonus 3
⚠ Cold iron: this armour hinders magic, as the GM sees fit.
opal holds 8 charges of Light.

[good] Ember uses ruby on Bo: Success: Light
Cast roll 🎲 *50*
*Cast chance 50%* = Light 50
*Light* for 30 minutes
Range 15 ft. Area: 10-ft cube.
7 charges left.

[plain] From Ember: Bo has ruby
It counts against its maker until it is used up or destroyed.

[bad] Ember: opal is lost
It counts against its maker until it is used up or destroyed.

[good] Ember stores fatigue in staff: Success
Roll 🎲 *50*
*Chance 69%* = MA 15, rank bonus 24, time bonus 30
⚠ Cold iron: this armour hinders magic, as the GM sees fit.
staff holds *18 FT* = rank 8, half of FT 10

[plain] Ember: Items
Invested items: 0 of 5 carried, 2 of 8 made
ruby: Light 50%, 7 charges, in other hands
opal: Light 50%, 8 charges, lost
Fatigue storage
staff: 18 FT

[bad] Ember: staff is destroyed
What it held strikes its maker: 18 fatigue.
Ember: FT 2/20 EN 15/15 Stunned
"""
    )


def test_checks_stances_and_rest():
    monk = person("Monk", "meditation 2", "dagger, mace")
    moves = (
        (RollPoints(), 4, 7),
        (Meditate(hours=4), 3),
        (Ready(weapon="mace"),),
        (TakeStance(stance="evading"),),
    )
    assert (
        cards(monk, None, *moves, (TakeStance(stunned=True),), (Roll(chance="unstun"), 90))
        == """
[plain] Monk rolls for points: 90 points
🎲 [4 7] = 11
Share 90 points among PS, MD, AG, EN, MA and WP, at least 5 each. One can be 22, two 21 and three 20.

[good] Monk meditates for 4 hours: +3 PC
Lasts *15 hours* = (🎲 3 + rank 2) × 3

[plain] Monk: Mace ready
Readies Mace, putting away Dagger.

[plain] Monk: Evading
Harder to hit until their next action.

[plain] Monk: Stunned

[bad] Monk rolls unstun: Failure
Roll 🎲 *90*
*Chance 65%* = 3×WP 45, FT 20
Still stunned.
"""
    )
    monk.state.fatigue = 1
    assert tell([GAME.health.rested(monk, Rest("night", 15, ()))]).lines == [
        "Monk: 19 FT in 15 hours, now 20; no longer stunned; the meditation wears off"
    ]


def test_manoeuvres_and_cures():
    ada = person("Ada", "spear 0, healer 3, thief 2", "spear")
    bo = person("Bo", "dagger 3", "dagger", npc=True)
    bo.state.stance = "evading"
    moves = (
        (Attack(manoeuvre="charge, trip"), 30, 2, 90),
        (Roll(chance="pick a lock"), 40),
        (Treat(cure="heal wounds"), 5),
        (Act(manoeuvre="close"), 4),
    )
    assert (
        cards(ada, bo, (Attack(), 90, 9, 30, 2), (Ready(weapon="spear"),), *moves)
        == """
[bad] Ada attacks Bo (Spear): Miss: parried, riposte hits
Attack roll 🎲 *90*
*Strike chance 28%* = Spear 50, MD 15, defence −15, evading −22
A roll of 1–4 goes past armour to EN; 1 may be grievous
*Bo's parry 12* = 🎲 9, rank 3
Ada drops Spear.
Ada: FT 20/20 EN 15/15 Unhurt
*Bo's riposte. Hit: 2 fatigue*
Attack roll 🎲 *30*
*Strike chance 52%* = Dagger 40, MD 15, rank bonus 12, defence −15
A roll of 1–8 goes past armour to EN; 1–3 may be grievous
*Damage 2* = 🎲 2
Ada: FT 18/20 EN 15/15 Tired

[bad] Ada attacks Bo (Spear): Miss: parried, riposte hits
Attack roll 🎲 *90*
*Strike chance 28%* = Spear 50, MD 15, secret stats −37
A roll of 1–4 goes past armour to EN; 1 may be grievous
*Bo's parry 12* = 🎲 9, secret stats 3
Ada drops Spear.
Ada: FT 20/20 EN 15/15 Unhurt
*Bo's riposte. Hit: 2 fatigue*
Attack roll 🎲 *30*
*Strike chance 52%* = secret stats 67, defence −15
A roll of 1–8 goes past armour to EN; 1–3 may be grievous
*Damage 2* = 🎲 2
Ada: FT 18/20 EN 15/15 Tired

[plain] Ada: Spear ready
Readies Spear.

[plain] Ada: Spear ready
Readies Spear.

[good] Ada attacks Bo (Spear), with Charge and Trip: Hit: 2 fatigue, knocked down
Attack roll 🎲 *30*
*Strike chance 38%* = trip 40, MD 15, defence −15, evading −22, charge 20
A roll of 1–6 goes past armour to EN; 1–2 may be grievous
*Damage 2* = 🎲 2
Check 🎲 *90*: Bo fails the check
*Chance 45%*
Bo: FT 18/20 EN 15/15 Tired

[good] Ada attacks Bo (Spear), with Charge and Trip: Hit: 2 fatigue, knocked down
Attack roll 🎲 *30*
*Strike chance 38%* = trip 40, MD 15, secret stats −37, charge 20
A roll of 1–6 goes past armour to EN; 1–2 may be grievous
*Damage 2* = 🎲 2
Check 🎲 *90*: Bo fails the check
*Chance 45%*
Bo: Tired

[good] Ada rolls pick a lock: Success
Roll 🎲 *40*
*Chance 42%* = 2×MD 30, 6×Thief rank 12
This takes the lock's rank as 0. Give it in the against option.

[good] Ada rolls pick a lock: Success
Roll 🎲 *40*
*Chance 42%* = 2×MD 30, 6×Thief rank 12
This takes the lock's rank as 0. Give it in the against option.

[plain] Ada: Heal Wounds (Bo): Nothing to heal
*Healing 3* = 🎲 5, rank 3, base −5
Bo: FT 18/20 EN 15/15 Tired
Spent 3 FT (15 left)

[plain] Ada: Heal Wounds (Bo): Healed
*Healing 3* = 🎲 5, rank 3, base −5
Bo: Tired
Spent 3 FT (15 left)

[good] Ada: Close (Bo): Success: In Close Combat
D10 🎲 *4*, needing 4 or more
*In Close Combat* for this fight
On the ground with a foe: no shield, no spells, and only weapons for close combat.
Bo: FT 18/20 EN 15/15 Tired
Enter the foe's hex and grapple, unless its weapon keeps you off.
Ada: In Close Combat
*In Close Combat* for this fight
Ada drops Spear.
Ada: FT 15/20 EN 15/15 Tired

[good] Ada: Close (Bo): Success: In Close Combat
D10 🎲 *4*, needing 4 or more
*In Close Combat* for this fight
On the ground with a foe: no shield, no spells, and only weapons for close combat.
Bo: Tired
Enter the foe's hex and grapple, unless its weapon keeps you off.
Ada: In Close Combat
*In Close Combat* for this fight
Ada drops Spear.
Ada: FT 15/20 EN 15/15 Tired
"""
    )
