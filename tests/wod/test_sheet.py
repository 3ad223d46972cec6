import pytest

from bot.errors import RefusalError
from bot.rules.editing import blank_sheet, editing
from bot.rules.figure import Figure
from bot.rules.switches import HouseRules
from bot.rules.wod import GAME
from tests.wod.table import MAGE, dice, make

HOMEBREW = b"""
[[weapons]]
name = "Headbutt"
ability = "Brawl"
damage = 2
type = "bashing"
natural = true

[[armour]]
name = "Warded coat"
rating = 4

[[flaws]]
name = "Hunted"
cost = 4
"""


async def test_a_kind_brings_its_free_dots(server, ann):
    def powers():
        sheet = server.sheet("Selena")
        ratings = [sheet.traits.get(trait, 0) for trait in ("willpower", "arete", "avatar")]
        return [*ratings, sheet.state.willpower, sheet.state.quintessence]

    await make(ann, "Selena")
    assert powers() == [3, 0, 0, 3, 0]
    for traits, expected in [
        ("kind=mage", [5, 1, 1, 5, 1]),
        ("kind=vampire", [3, 0, 0, 3, 0]),
        ("kind=mage, willpower 7, avatar 2", [7, 1, 2, 7, 2]),
        ("avatar 3", [7, 1, 3, 7, 3]),
        ("quintessence 9", [7, 1, 3, 7, 9]),
    ]:
        await ann("sheet set", traits=traits)
        assert powers() == expected, traits


async def test_typed_paradox_never_overwrites_what_is_marked(ann):
    await make(ann, "Selena", f"{MAGE}, paradox 3")
    assert "/adjust" in await ann.refused("sheet set", traits="paradox +1")
    assert (await ann("adjust", resource="paradox", amount="+1")).title == "Paradox 3 → 4"


async def test_only_creatures_go_past_five(gm, ann):
    await make(ann, "Selena", "willpower 10")
    assert "for a player character" in await ann.refused("sheet set", traits="str 6")
    await make(gm, "Ogre", "str 10", npc=True)


async def test_made_up_gear(server, ann, bob, pair):
    await ann("sheet add", category="trait", name="Archery 2")
    for item, stats, shown in [
        ("leathers", "rating 2", "worn: soak +2"),
        ("sword", "type=aggravated", "Melee, Strength + 2 aggravated"),
        (
            "bow",
            "damage 6, fixed, ability=archery, needed 2, two handed",
            "both hands: Archery, 6 dice lethal",
        ),
    ]:
        assert shown in await ann("gear add", item=item, stats=stats)
    hit = await ann("wod attack", target="Kyla", rolls=dice(6, 2))
    await bob.click(hit, "Take it", rolls=dice(3, 3))
    assert server.sheet("Kyla").state.lethal == 3
    assert await ann.suggestions("wod attack", "weapon", "k") == ["Knife", "Kick"]


async def test_bad_gear_is_refused(ann):
    await make(ann, "Selena")
    for options, cause in [
        ({"item": "zweihander"}, "give stats"),
        ({"item": "light"}, "Light pistol or Light revolver"),
        ({"item": "pike", "stats": "type=lethal"}, "damage"),
        ({"item": "pike", "stats": "damage 99"}, "30"),
        ({"item": "pike", "stats": "damage 2, ability=meele"}, "Melee"),
        ({"item": "pike", "stats": "damage 2, rating 2"}, "won't do"),
    ]:
        assert cause in await ann.refused("gear add", **options)


@pytest.mark.parametrize("state", [{"bashing": 4, "lethal": 4}, {"dead": True}])
def test_an_impossible_track_is_refused(state):
    sheet = blank_sheet(GAME, "Selena").model_copy(update={"state": GAME.state(**state)})
    with (
        pytest.raises(RefusalError, match="track"),
        editing(GAME, Figure(sheet, None, GAME.book, HouseRules())),
    ):
        pass


async def test_the_help_gives_every_switch_and_the_figures_of_gear(ann):
    switches = await ann("help", topic="wod: Switches")
    assert all(f"{each.name} {each.show(each.default)}" in switches for each in GAME.switches)
    for name, figures in {
        "Sword": ("Strength + 2", "lethal", "melee"),
        "Rifle": ("8 dice", "200 yards"),
        "Flak jacket": ("Rating 4", "Penalty 2"),
    }.items():
        page = await ann("help", topic=f"wod {name}")
        assert all(each in page for each in figures), page


async def test_homebrew_plays_like_the_tables(server, gm, ann, bob, pair):
    await gm("homebrew import", file=("brew.toml", HOMEBREW), game="wod")
    await bob("gear add", item="warded coat")
    hit = await ann("wod attack", target="Kyla", weapon="headbutt", modifier=2, rolls=dice(6, 6))
    await bob.click(hit, "Take it", rolls=dice(10 - 8, 2))
    assert server.sheet("Kyla").state.bashing == 2
    await ann("sheet add", category="flaw", name="hunted")
    assert "flaws give 4" in await ann("sheet check")


async def test_a_mage_comes_back_whole_from_an_export(server, ann):
    await make(ann, "Selena", f"{MAGE}, paradox 2", "shotgun")
    await ann("wod cast", spheres="forces 3", quintessence=2, willpower=True, rolls=dice(3))
    before = server.sheet("Selena")
    [attachment] = (await ann("sheet export")).messages[0].attachments
    exported = await attachment.read()
    await ann("sheet delete", character="Selena")
    await ann("sheet import", file=("selena.json", exported))
    assert server.sheet("Selena") == before


async def test_a_mage_can_give_up_the_free_dot_of_avatar(server, ann):
    await make(ann, "Selena", MAGE)
    assert "Avatar 3 → 0" in await ann("sheet set", traits="avatar 0, allies 0")
    sheet = server.sheet("Selena")
    assert (sheet.traits["avatar"], sheet.state.quintessence) == (0, 0)
    assert "Allies" not in await ann("sheet show")
    assert "Avatar 1 is free" in await ann("sheet check")


async def test_damage_can_be_typed_as_the_books_print_it(ann):
    await make(ann, "Selena")
    for item, stats, shown in [
        ("klaive", "Str + 3 A", "Melee, Strength + 3 aggravated"),
        ("cosh", "strength bashing", "Melee, Strength + 0 bashing"),
        ("uzi", "5L, ability=firearms", "Firearms, 5 dice lethal"),
    ]:
        assert shown in await ann("gear add", item=item, stats=stats)
