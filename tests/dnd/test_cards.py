"""The cards' text: whole, and as players see an NPC."""

from textwrap import dedent

from bot.rules.cards import Card
from bot.rules.dnd import GAME
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.use import Use
from bot.rules.secrets import concealed, revealed
from bot.words.layout import gear_section
from bot.words.markup import BOLD, D10S, STRIKE
from bot.words.telling import tell
from tests.dnd.figures import dummy, harm, hero, play, rest, under
from tests.dnd.table import dice
from tests.pure import Played, table


def text(card, reading=revealed):
    card = card.reworded(reading)
    sections = (line for section in card.sections for line in (f"# {section.heading}", *section.lines))
    heading = f"{card.summary.removesuffix(': ')} [{card.tone}]" if card.title or card.subject else ""
    lines = filter(None, [heading, *card.lines, *sections])
    return "\n".join(lines).replace(D10S, "").replace(BOLD, "*").replace(STRIKE, "~")


def assert_reads(plays, expected, reading=revealed):
    assert "\n\n".join(text(tell(played.facts), reading) for played in plays) == dedent(expected).strip()


def exchange(*, npc):
    attacker = hero("class=fighter, str 4, weaponry 1, weaponry.poles", "sword, shield, spear", npc=npc)
    target = under(dummy("", "light armour", npc=npc), "Stoneskin", "soak", 1)
    attack = Attack(weapon="spear", specialty="poles", willpower="dice")
    yield play(attack, attacker, target, rolls=[*dice(10, 3), 10, 8])
    yield play(Attack(surprise=True, modifier=-6), attacker, target, rolls=[1, 2])
    yield play(Use(feature="dodge"), target, round=1)
    yield play(Use(feature="defend"), target)
    yield harm(under(target, "Cursed", "soak", -1), 1, rolls=[3])


def powers(*, npc):
    wizard, ally = hero("class=wizard", npc=npc, spells=["Web"]), dummy(lethal=2)
    yield play(Cast(spell="Web"), wizard, ally, rolls=dice(1, 1))
    yield play(Cast(spell="Firebal"), wizard, ally)
    yield play(Cast(spell="Gust"), hero("magic=themed, theme=storms", npc=npc), rolls=dice(4, 1))
    yield play(Use(feature="refresh"), hero("class=priest", npc=npc, willpower=0))
    yield play(Use(feature="heal"), hero("class=paladin", upgrades=["Healing"], npc=npc), ally)
    yield play(Use(feature="lend"), hero("class=bard", upgrades=["Lend Willpower"], npc=npc), ally)
    barbarian = hero("class=barbarian", npc=npc)
    [question] = harm(barbarian, 3).questions
    yield play(Use(feature="rage"), barbarian)
    yield play(question.answers[0].move, barbarian)
    yield play(Use(feature="calm"), barbarian)


def rolls():
    yield play(Roll(pool="5 9again rote", needed=2), rolls=[8, 8, 8, 9, 2, 8, 3])
    yield play(Roll(pool="int+occult-1"), hero("class=bard"), rolls=[2, 9])
    yield play(Roll(pool="str+brawl", willpower="success"), hero("class=druid", lent=True), rolls=[1])
    yield play(Roll(pool="wits+survival"), hero("class=ranger"))
    archer = hero("class=ranger, archery 1", "short bow")
    yield Played(Attack().odds(table(GAME, archer, dummy())).facts)
    tired = hero("magic=wizard", willpower=1, raging=True, raged=True, refreshed=True, spells=["Web"])
    yield rest(tired, company=[hero("class=bard", name="Lark")])
    yield rest(tired, "session")


def test_rolls_odds_and_rest():
    assert_reads(
        rolls(),
        """
        5 successes [good]
        🎲 [*8* *8* *8* *9* ~2~, extra *8* 3] exceptional
        *Pool 5*, 9-again, rote
        5 successes of 2 needed

        Hild rolls: Failure [bad]
        🎲 [2 9]
        *Pool 0* = Intelligence 2, Occult 0, −1, untrained −3, Bard 2
        2 chance dice (Bard): only a 10 succeeds

        Hild rolls: 1 success [good]
        🎲 [1]
        *Pool 1* = Strength 2, Brawl 0, untrained −1
        *Automatic 1* = Willpower point (Druid) 1
        Lent Willpower can't add to that, and waits for another roll.
        Spent 1 Willpower (3 left)

        Hild rolls: 1 success [good]
        No roll needed: Ranger

        Hild attacks Dummy (Short bow) [plain]
        *Attack dice 5* = Dexterity 2, Archery 1, Short bow 2
        No Defense: shot at
        *Extra damage 1* = Ranger 1

        Hild: the rage ends; can rage again; Willpower +2 (Bard), now 3; 1 slot cleared

        Hild: can refresh again
        """,
    )


def test_an_exchange():
    assert_reads(
        exchange(npc=False),
        """
        Hild attacks Dummy (Spear): Hit: 2 lethal [good]
        🎲 [*8* *8* *8* 2 2 2 2 2 2 2] attack: 3 successes
        *Attack dice 10* = Strength 4, Weaponry 1, Spear 3, poles specialty 1, Willpower point 3, Defense −2
        *Damage dealt 4* = successes 3, Fighter 1
        🎲 [*10*] armour holds
        🎲 [*8*] *Soak dice 1* = Stoneskin 1
        *Damage taken 2*: 2 of 4 stopped by Light armour and soak
        Dummy: ☒☒☐☐☐☐☐☐☐☐☐☐☐☐☐ Lightly hurt
        Readies Spear, putting away Sword and Shield.
        Spent 1 Willpower (3 left)

        Hild attacks Dummy (Spear): Botch [dire]
        🎲 [1 2] attack: 0 successes
        *Attack dice 2* = Strength 4, Weaponry 1, Spear 3, modifier −6
        No Defense: surprised
        Has already acted this round.

        Dummy: Dodging [plain]
        *Defense 2* = Defense 2, dodging 2, earlier attacks −2
        For the rest of the round

        Dummy: Defending [plain]
        +2 Defense against the next attack
        Spent 1 Willpower (3 left)

        1 lethal [plain]
        🎲 [3] armour fails: it needs a 10
        *Soak dice −1* = Cursed −1
        Dummy: ☒☒☒☐☐☐☐☐☐☐☐☐☐☐☐ Lightly hurt
        """,
    )


def test_an_exchange_between_npcs_as_players_see_it():
    assert_reads(
        exchange(npc=True),
        """
        Hild attacks Dummy: Hit: 2 lethal [good]
        🎲 [*8* *8* *8* 2 2 2 2 2 2 2] attack: 3 successes
        *Attack dice 10*
        *Damage dealt 4* = successes 3, secret stats 1
        🎲 [*10*] armour holds
        🎲 [*8*] *Soak dice 1*
        *Damage taken 2*: 2 of 4 stopped
        Dummy: Lightly hurt
        Readies a weapon.

        Hild attacks Dummy: Botch [dire]
        🎲 [1 2] attack: 0 successes
        *Attack dice 2* = secret stats 8, modifier −6
        No Defense: surprised
        Has already acted this round.

        Dummy: Dodging [plain]
        For the rest of the round

        Dummy: Defending [plain]
        +2 Defense against the next attack

        1 lethal [plain]
        🎲 [3] armour fails: it needs a 10
        Dummy: Lightly hurt
        """,
        concealed,
    )


def test_spells_and_features():
    assert_reads(
        powers(npc=False),
        """
        Hild casts Web on Dummy: 1 success: Entangled [good]
        🎲 [*8*] spell: 1 success
        *Spell dice 1* = Willpower 6, target's Stamina −5
        Wizard: already cast today, so it can't botch
        *Entangled* for 1 round: −2 to attack, −2 to defense
        Slots locked: 1 of 8

        Hild: Did you mean Fireball? [plain]
        No spell is called “Firebal”. Nothing is cast or spent until you choose.

        Hild casts Gust: 1 success [good]
        🎲 [*8* 2 2 2] spell: 1 success
        *Spell dice 4* = Willpower 4
        Theme: storms

        Hild: Willpower 0 → 3 [good]
        *Refresh 3* = Priest 3

        Hild heals Dummy: Healed 2 lethal [good]
        Dummy: ☐☐☐☐☐☐☐☐☐☐☐☐☐☐☐ Unhurt
        Spent 1 Willpower (3 left)

        Hild helps Dummy: Willpower lent [good]
        +3 dice on Dummy's next skill roll
        Spent 1 Willpower (3 left)

        Hild: Rage [good]
        Only moves and Weaponry attacks, until it is left or the scene ends.
        Just hit? Press Rage under that hit to reduce it.

        Hild: Rage [good]
        *Damage taken 2*: 1 of 3 stopped by Barbarian
        Hild: ☒☒☐☐☐☐☐ Lightly hurt
        Only moves and Weaponry attacks, until it is left or the scene ends.

        Hild: The rage ends [plain]
        That takes the turn.
        """,
    )


def test_an_npcs_spells_and_features_as_players_see_them():
    assert_reads(
        powers(npc=True),
        """
        Hild casts a spell on Dummy: 1 success: Entangled [good]
        🎲 [*8*] spell: 1 success
        *Spell dice 1* = secret stats 6, target's Stamina −5
        *Entangled* for 1 round: −2 to attack, −2 to defense

        Hild: Did you mean the spell of nearly that name? [plain]
        Nothing is cast or spent until you choose.

        Hild casts a spell: 1 success [good]
        🎲 [*8* 2 2 2] spell: 1 success
        *Spell dice 4*

        Hild: Pauses [plain]

        Hild heals Dummy: Healed 2 lethal [good]
        Dummy: ☐☐☐☐☐☐☐☐☐☐☐☐☐☐☐ Unhurt

        Hild helps Dummy: Help [good]
        +3 dice on Dummy's next skill roll

        Hild: Reacts [good]

        Hild: Reacts [good]
        *Damage taken 2*: 1 of 3 stopped
        Hild: Lightly hurt

        Hild: Pauses [plain]
        That takes the turn.
        """,
        concealed,
    )


def sheet():
    traits = "class=ranger, magic=wizard, dex 4, wits 3, archery 2, archery.hunting"
    hild = hero(traits, "long bow, heavy armour", ["Magical beast"], lethal=1, spells=["Web"], dodging=True)
    return text(
        Card("", sections=[*GAME.sheets.sections(hild), gear_section(hild, GAME.sheets.describe_item)])
    )


def test_a_sheet():
    assert (
        sheet()
        == dedent("""
        # Condition
        Dodging
        # Mental attributes
        ●●○○○ Intelligence
        ●●●○○ Wits
        ●●○○○ Resolve
        # Physical attributes
        ●●○○○ Strength
        ●●●●○ Dexterity
        ●●○○○ Stamina
        # Social attributes
        ●●○○○ Presence
        ●●○○○ Manipulation
        ●●○○○ Composure
        # Physical skills
        ●●○○○ Archery (hunting)
        # Derived
        *Health 7* = Size 5, Stamina 2
        *Willpower 4* = Resolve 2, Composure 2
        *Defense 3* = Wits 3
        *Initiative* d10 +6
        *Speed 5* = Strength 2, Dexterity 4, base 5, Heavy armour −6
        *Speed in natural terrain 7* = Strength 2, Dexterity 4, base 5, Ranger 3, Heavy armour −7
        *Treasure* ●●●○○
        *Advantage points* 7 left
        # Ranger
        +1 damage with Archery
        +3 Speed in natural terrain
        Never gets lost
        Passes Survival rolls that need one success
        # Upgrades
        Magical beast
        # Wizard magic
        *Slots 4* = Willpower 4 · 3 free
        Locked today: Web
        # Gear
        *Long bow*, both hands: +3 dice, lethal, Archery, Size 4, needs Strength 3, range 21/42/84 yards
        *Heavy armour*, worn: 3 dice, a 10 stops 3, half Speed
        """).strip()
    )
