import pytest

from bot.rules.dnd import GAME, character
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.book import read_book
from bot.rules.dnd.defense import defense
from bot.rules.dnd.facts import DrewInHaste, Pooled, ShotUnloaded, Undefended
from bot.rules.dnd.gear import speed_terms
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.use import Use
from bot.rules.fight.combat import Combat
from bot.rules.sheet import Entry
from bot.rules.terms import total
from tests.dnd.figures import dealt, dummy, harm, hero, marks, new_round, play, refused
from tests.dnd.table import dice, make
from tests.pure import Played, Script, afflict, borne, table

BOOK = read_book()


def archer(gear="short bow"):
    """Nine dice with the short bow."""
    return hero("str 3, dex 4, archery 3", gear)


def pool(attacker, target, **options):
    return total(Played(Attack(**options).odds(table(GAME, attacker, target)).facts)[Pooled].terms)


def having(figure, **advantages):
    figure.sheet.entries += [
        Entry(category="advantage", name=name.replace("_", " "), detail="●" * dots)
        for name, dots in advantages.items()
    ]
    return figure


@pytest.mark.parametrize(
    ("manoeuvre", "condition", "expected"),
    [
        ("torso", None, 8),
        ("head, medium range", None, 4),
        ("long range, into melee", None, 3),
        ("point blank", None, 7),
        (None, "Prone", 7),
        ("point blank", "Prone", 9),
        (None, "Substantially concealed", 6),
        ("barely concealed", "Substantially concealed", 8),
    ],
)
def test_what_comes_off_a_shot(manoeuvre, condition, expected):
    target = afflict(dummy(), condition) if condition else dummy()
    assert pool(archer(), target, manoeuvre=manoeuvre) == expected


@pytest.mark.parametrize("manoeuvre", ["head, eye", "charge", "aim", "pin", "haymaker", "somersault"])
def test_what_cannot_be_done_is_refused(manoeuvre):
    assert refused(Attack(manoeuvre=manoeuvre), archer(), dummy())


def test_aim_builds_to_three_dice_for_one_shot_and_cover_costs_one():
    hild, aims = archer(), []
    for _ in range(3):
        play(Use(feature="aim"), hild)
        aims.append(pool(hild, dummy()))
    assert aims == [10, 11, 12]
    refused(Use(feature="aim"), hild)
    play(Attack(), hild, dummy(), rolls=dice(12))
    play(Use(feature="take cover"), hild)
    assert pool(hild, dummy()) == 8


def test_a_charge_gives_up_defense_and_cannot_follow_an_attack_on_the_charger():
    hild, foe = hero("brawl 2"), dummy("brawl 2")
    play(Attack(manoeuvre="charge"), hild, foe, rolls=dice(2))
    refused(Attack(manoeuvre="charge"), foe, hild)
    assert play(Attack(), foe, hild, rolls=dice(4))[Undefended].reason == "reckless"


def test_a_grapple_from_the_hold_to_the_escape():
    hild, foe = hero("str 3, brawl 3", "sword, dagger"), hero("str 4, brawl 3", "club", name="Ogre")
    play(Attack(manoeuvre="grapple"), hild, foe, rolls=dice(4, 2))
    assert (borne(hild), borne(foe), marks(foe)) == (["Grappling"], ["Grappled"], (0, 0, 0))
    refused(Use(feature="dodge"), foe)
    refused(Attack(all_out=True), foe, hild)
    play(Attack(manoeuvre="crush"), hild, foe, rolls=dice(2, 1))
    play(Attack(manoeuvre="stab"), hild, foe, rolls=dice(3, 1))
    play(Attack(manoeuvre="turn weapon"), hild, foe, rolls=dice(4, 1))
    play(Attack(manoeuvre="wrest"), hild, foe, rolls=dice(2, 1))
    assert (marks(foe), foe.sheet.gear[0].place) == ((2, 1, 0), None)
    play(Attack(manoeuvre="pin"), hild, foe, rolls=dice(2, 2))
    refused(Attack(manoeuvre="crush"), foe, hild)
    play(Attack(manoeuvre="break free"), foe, hild, rolls=dice(4, 2))
    assert foe.has("pinned")
    play(Attack(manoeuvre="break free"), foe, hild, rolls=dice(4, 3))
    assert borne(hild) == borne(foe) == []


def test_several_holders_count_together_and_the_hold_lasts_while_one_stands():
    everyone = foe, first, second = (
        dummy("str 5, brawl 3"),
        hero("str 4, brawl 1"),
        hero("brawl 3", name="Lark"),
    )
    for holder in (first, second):
        new_round(foe)
        play(Attack(manoeuvre="grapple"), holder, foe, rolls=dice(3, 1), fighters=lambda: everyone)
    play(Attack(manoeuvre="break free"), foe, second, rolls=dice(8 - 4 - 1), fighters=lambda: everyone)
    harm(second, 7, fighters=everyone)
    assert borne(foe) == ["Grappled"]
    harm(first, 7, fighters=everyone)
    assert borne(foe) == []


def test_a_blow_to_the_head_knocks_out_unless_stamina_holds():
    hild, foe = hero("str 5, brawl 5"), hero("size 4", name="Imp")
    play(Attack(manoeuvre="head"), hild, foe, rolls=[*dice(5, 4), 2, 2])
    assert borne(foe) == ["Unconscious"]


def test_whoever_delays_comes_last_whoever_bides_comes_first_and_sleepers_are_skipped():
    quick, slow, asleep = hero(), hero(name="Lark"), afflict(dummy(), "Asleep")
    fight, order = Combat.between(GAME, [quick, slow, asleep], Script([9, 5, 3])), []
    for move in (Use(feature="delay"), Use(feature="bide time"), None, None, None, None):
        fight.advance()
        order += fight.state.current
        if move:
            fight.play(fight.table(fight.roster.figure(order[-1])), move)
    assert order == ["Hild", "Lark", "Hild", "Lark", "Hild", "Hild"]


def test_the_weapons_own_rules():
    assert pool(hero("weaponry 3", "spear"), dummy()) == 2 + 3 + 3 - 1 - 2
    assert pool(hero("brawl 3"), dummy(gear="spear")) == 2 + 3 - 3
    thrust = play(
        Attack(), hero("weaponry 3", "rapier"), dummy(gear="medium armour"), rolls=[*dice(5, 3), 10, 2]
    )
    assert dealt(thrust) == 2
    assert total(speed_terms(hero(lethal=6))) == 9 - 2


@pytest.mark.parametrize(("reloads", "noted"), [(2, True), (3, False)])
def test_a_crossbow_takes_three_actions_to_reload(reloads, noted):
    hild = archer("crossbow")
    play(Attack(), hild, dummy(), rolls=dice(10), round=1)
    new_round(hild)
    assert next(GAME.combat.offers(hild)).label == "Reload"
    for _ in range(reloads):
        play(Use(feature="reload"), hild, round=1)
    assert (ShotUnloaded in play(Attack(), hild, dummy(), rolls=dice(10), round=1)) == noted


def test_merits_that_count_by_themselves():
    hild = having(hero("brawl 4", lethal=7), Giant=4, Fast_Reflexes=2, Iron_Stamina=1, Brawling_Dodge=1)
    assert (character.health(hild), total(character.initiative(hild))) == (8, 6)
    assert character.wound_penalty(hild) == -1
    play(Use(feature="dodge"), hild)
    assert total(defense(hild)) == 6
    quick = having(hero("weaponry 1", "sword, dagger"), Quick_Draw=1)
    assert DrewInHaste not in play(Attack(weapon="dagger"), quick, dummy(), rolls=dice(2), round=1)
    assert DrewInHaste in play(Attack(weapon="club"), hero(gear="sword, club"), dummy(), rolls=[2], round=1)


def test_a_players_own_advantage_of_a_merits_name_keeps_its_figures():
    assert character.health(having(hero(), Giant=0)) == 7


def test_a_combination_is_two_blows_and_gives_up_defense():
    boxer, foe = having(hero("str 3, brawl 3"), Boxing=3), dummy()
    odds = Attack(manoeuvre="combination").odds(table(GAME, boxer, foe))
    assert odds.spread.at_least(1) == pytest.approx(1 - 0.7**8)
    # The second has a die fewer, and meets a Defense that is 1 lower.
    play(Attack(manoeuvre="combination"), boxer, foe, rolls=[*dice(4, 1), *dice(4, 2)])
    assert (marks(foe), boxer.turn.reckless) == ((3, 0, 0), True)


@pytest.mark.parametrize(("hits", "lethal", "armed"), [(1, 1, True), (2, 0, False)])
def test_disarming_takes_the_place_of_damage(hits, lethal, armed):
    foe = dummy(gear="club")
    play(Attack(manoeuvre="disarm"), having(hero("weaponry 2", "sword"), Disarm=2), foe, rolls=dice(5, hits))
    assert (foe.state.lethal, bool(foe.sheet.gear[0].place)) == (lethal, armed)


def test_every_manoeuvre_can_be_offered_and_played():
    played, styles = set(), ["Boxing", "Kung Fu", "Two Weapons", "Archery style", "Disarm", "Gunslinger"]
    styles.append("Fresh Start")
    for gear in ("sword, dagger", "short bow", "pistol"):
        for condition in ("Hasted", "Grappled", "Prone", "Partly concealed"):
            hild = hero("dex 4", gear.replace("pistol", "short bow"))
            hild.sheet.gear[0].stats |= {"skill": "firearms"} if gear == "pistol" else {}
            having(afflict(hild, condition, by=""), **dict.fromkeys(styles, 5))
            for offer in GAME.combat.manoeuvres(hild):
                at = table(GAME, hild.copy(), *[dummy(gear="club")] * offer.needs_target, round=1)
                at.roll_die = lambda _: 8
                assert at.play(offer.move)
                played.add(offer.label.partition(" · ")[0])
    assert played >= {each.name for each in BOOK.manoeuvres if not each.innate}


def test_homebrew_for_each_table():
    book = BOOK.with_homebrew(
        {
            "conditions": [{"name": "Hexed", "tags": ["helpless"]}],
            "spells": [{"name": "Hex", "resisted_by": "resolve", "steps": [{"apply": "Hexed"}]}],
            "themes": [{"name": "Bread", "steps": [{"heal": "2 * successes"}]}],
            "manoeuvres": [{"name": "Lunge", "modifiers": [{"to": "damage", "amount": "actor.dexterity"}]}],
        }
    )
    witch, foe = hero("magic=themed, theme=bread, brawl 1"), dummy()
    witch.book = foe.book = book
    play(Cast(spell="Hex"), witch, foe, rolls=dice(2, 1))
    play(Attack(manoeuvre="lunge"), witch, foe, rolls=dice(3, 3))
    play(Cast(spell="bread magic"), witch, foe, rolls=dice(4, 2))
    assert marks(foe) == (3 + 2 - 4, 0, 0)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("conditions", {"modifiers": [{"to": "size", "amount": 1}]}),
        ("conditions", {"modifiers": [{"to": "speed", "amount": 1, "attackers": True}]}),
        ("spells", {"steps": [{"damage": "rank"}]}),
        ("manoeuvres", {"modifiers": [{"to": "defense", "amount": 1}]}),
        ("advantages", {"requires": [{"luck": 2}]}),
    ],
)
def test_homebrew_that_would_do_nothing_is_refused(kind, fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        BOOK.with_homebrew({kind: [{"name": "Odd", **fields}]})


async def test_merits_are_bought_by_the_dot_and_used_by_command(server, gm, ann):
    await make(ann, "Lark")
    await ann("adjust", resource="willpower", amount="-2")
    await make(gm, "Hild", "dex 3, pre 4, persuasion 1, brawl 2")
    assert "Strength 3" in await gm.refused("sheet add", category="advantage", name="Boxing")
    assert "1 or 2" in await gm.refused("sheet add", category="advantage", name="Fast Reflexes 3")
    for name in ("fast reflexes 2", "danger", "Inspiring"):
        await gm("sheet add", category="advantage", name=name)
    assert [entry.cost for entry in server.sheet("Hild").entries] == [2, 2, 4]
    await gm("dnd roll", pool="wits+com", rolls=dice(4))
    await gm("dnd roll", pool="wits+com", advantage="danger sense", rolls=dice(6))
    await gm("dnd use", feature="inspire", target="Lark", rolls=dice(5, 1))
    assert server.sheet("Lark").state.willpower == 3
    await gm.refused("dnd use", feature="inspire", target="Lark")
    await ann("dnd use", feature="go prone")
    await gm("dnd attack", target="Lark", manoeuvre="torso", rolls=dice(2 + 2 + 2 - 1 - 2))


@pytest.mark.parametrize(("detail", "price"), [("class", "3 points. "), ("type", "Free. ")])
def test_the_builder_can_describe_and_price_every_class(detail, price):
    asked = BOOK.details.get(detail)
    lines = {BOOK.about_choice(asked, choice) for choice in BOOK.choices(asked)}
    assert len(lines) == len(BOOK.choices(asked))
    assert all(line.startswith(price) and len(line) <= 100 for line in lines)
