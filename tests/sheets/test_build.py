"""`/sheet build`: its pages in any game, then a legal character in each real one."""

import re

import pytest

from bot.play.building.advice import for_a_draft
from bot.rules.rulebook import Rulebook
from tests.harness import components


def boxes(form):
    return [row["component"].get("value", "") for row in form.result.modal["components"]]


class Builder:
    """Somebody looking at the latest page."""

    def __init__(self, person, page):
        self.person, self.page = person, page

    async def press(self, label, **options):
        self.page = await self.person.click(self.page, label, **options)
        return self.page

    async def choose(self, label):
        self.page = await self.person.choose(self.page, label)
        return self.page

    async def fill(self, label, *texts):
        self.page = await self.person.submit(await self.person.click(self.page, label), *texts)
        return self.page

    async def rate(self, *texts):
        """Fill in this step's ratings, and go on. Returns the page's text before going on."""
        page = (await self.fill("Set ratings", *texts)).text
        assert "Not changed" not in page
        await self.press("Next")
        return page


async def begin(person, game, name="Pip"):
    return Builder(person, await person("sheet build", game=game, name=name))


@pytest.fixture
async def body(ann):
    builder = await begin(ann, "scuffle")
    await builder.choose("Red")
    return builder


async def test_from_nothing_to_a_sheet_with_no_options_given(server, ann):
    builder = Builder(ann, await ann("sheet build"))
    first = builder.page.messages[0]
    await builder.choose("Scuffle")
    await builder.fill("Give a name", "Pip")
    await builder.choose("Blue")
    page = await builder.fill("Set ratings", "Might: 3\nSpeed: 2")
    assert "Dots 5 of 8, 3 left" in page
    assert page.private
    assert page.messages[0].id == first.id
    assert "None yet" in await ann("sheet list")
    await builder.press("Next")
    assert (await builder.press("Finish")).public.title == "Pip"
    sheet = server.sheet("Pip")
    assert (sheet.traits, sheet.details, sheet.state.luck) == ({"might": 3, "speed": 2}, {"side": "blue"}, 2)
    assert "draft" not in [kind for _, kind, _, _ in server.records()]


async def test_it_can_be_left_and_picked_up_after_a_restart(server, body, ann, bob):
    await body.fill("Set ratings", "might 4")
    await ann.refused("undo")
    await server.restart()
    assert boxes(await ann.click(body.page, "Set ratings")) == ["Might: 4\nSpeed: 1"]
    assert "Might 4" in await ann("sheet build")
    assert (await bob("sheet build")).title == "Build a character"


async def test_a_slip_changes_nothing_and_the_form_keeps_what_was_typed(body, ann):
    page = await body.fill("Set ratings", "Might: 3\nSpeed: 9")
    assert "Speed goes from 1 to 5" in page
    assert "Might 1, Speed 1" in page
    assert boxes(await ann.click(page, "Set ratings")) == ["Might: 3\nSpeed: 9"]


async def test_a_rating_left_blank_goes_back_to_its_start(body):
    await body.fill("Set ratings", "might 4, speed 4")
    assert "Might 1, Speed 5" in await body.fill("Set ratings", "Might:\nspeed +1")


async def test_an_overspent_draft_says_so_and_can_still_be_finished(body):
    assert "2 over" in await body.rate("might 5, speed 5")
    assert "Not a legal starting character" in body.page
    assert "Finish" not in body.page.buttons
    assert (await body.press("Finish anyway")).public.title == "Pip"


async def test_an_older_page_changes_nothing(body, ann):
    newer = await ann("sheet build")
    page = await body.press("Back")
    assert "out of date" in page
    assert page.title == newer.title == "Body"


async def test_a_name_taken_meanwhile_keeps_the_draft(body, ann, bob):
    await body.press("Next")
    await bob("sheet new", name="Pip", game="scuffle")
    assert "is taken" in await ann.click(body.page, "Finish", refusal=True)
    for _ in range(3):
        await body.press("Back")
    assert "Pippa" in await body.fill("Rename", "Pippa")


async def test_discarding_asks_first_and_a_second_draft_never_replaces_the_first(server, body, ann):
    assert "still building Pip" in await ann.refused("sheet build", game="scuffle", name="Tam")
    await body.press("Discard")
    assert (await body.press("Keep it")).title == "Body"
    await body.press("Discard")
    await body.press("Discard it")
    assert server.records() == []


async def finish(builder):
    assert builder.page.title == "Review"
    await builder.press("Finish")
    return (await builder.person("sheet check")).title


async def test_a_legal_mage(server, ann):
    builder = await begin(ann, "wod", "Selena")
    await builder.choose("Mage")
    await builder.rate("str 3, dex 4, sta 3", "cha 2, man 2, app 2", "per 3, int 3, wits 2")
    await builder.rate(
        "alertness 2, athletics 2, awareness 2, brawl 1, dodge 2",
        "melee 3, firearms 2, stealth 3, meditation 2, drive 1, technology 2",
        "occult 3, enigmas 1, cosmology 1",
    )
    await builder.choose("Forces")
    await builder.rate("arete 3", "forces 3, prime 2, life 1")
    await builder.rate("avatar 3, arcane 2, mentor 2", "willpower 5, quintessence 3")
    await builder.fill("Set specialties", "Dexterity: tumbling\nmelee.knives")
    await builder.press("Next")
    await builder.fill("Add flaw", "Nightmares", "1", "")
    assert "whole number" in await builder.fill("Add merit", "Lucky", "two", "")
    await builder.fill("Add merit", "Lucky", "2", "")
    await builder.fill("Add merit", "Tall", "1", "")
    await builder.choose("Tall (1)")
    await builder.press("Next")
    assert (await finish(builder)).startswith("Legal")
    sheet = server.sheet("Selena")
    assert [entry.name for entry in sheet.entries] == ["Nightmares", "Lucky"]
    assert sheet.specialties == {"dexterity": ["tumbling"], "melee": ["knives"]}
    assert (sheet.state.willpower, sheet.state.quintessence) == (5, 3)


async def test_a_legal_fighter(server, ann):
    builder = await begin(ann, "dnd", "Brannoc")
    await builder.choose("Warrior")
    await builder.choose("Fighter")
    await builder.rate("int 2, wits 3, res 2", "str 4, dex 3, sta 3", "pre 2, man 1, com 3")
    await builder.rate(
        "crafts 2, medicine 1, investigation 1",
        "weaponry 4, brawl 3, athletics 3, archery 2, survival 2, stealth 1",
        "intimidation 3, animal ken 2, socialize 2",
        "treasure 2",
    )
    await builder.fill("Set specialties", "Weaponry: swords, axes\nBrawl: taverns")
    await builder.press("Next")
    await builder.choose("Health box")
    form = await ann.choose(builder.page, "Physical attribute")
    assert boxes(form)[0] == "Physical attribute"
    builder.page = await ann.submit(form, "Physical attribute", "", "dexterity")
    await builder.press("Next")
    assert (await finish(builder)).startswith("Legal")
    assert server.sheet("Brannoc").traits["dexterity"] == 4


async def test_a_legal_adept(server, ann):
    builder = await begin(ann, "dq", "Corvane")
    assert "Against the rules" not in builder.page
    assert "93 points" in (await builder.press("Roll 2D10", rolls=[6, 8])).public
    builder.page = await ann("sheet build")
    assert "has had the roll" in await builder.press("Roll 2D10")
    await builder.press("Next")
    assert "93 of 93" in await builder.rate("ps 12, md 16, ag 15, en 15, ma 21, wp 14")
    await builder.choose(next(label for label in builder.page.options if "Fire" in label))
    await builder.choose(next(label for label in builder.page.options if "Human" in label))
    untouched = boxes(await ann.click(builder.page, "Set ratings"))
    await builder.rate(*(box.replace("Quarterstaff: ", "Quarterstaff: 0") for box in untouched))
    await builder.rate("G-1 2")
    await builder.fill("Add language", "Common 8", "", "")
    await builder.press("Next")
    assert (await finish(builder)).startswith("Legal")
    sheet = server.sheet("Corvane")
    assert (sheet.traits["quarterstaff"], sheet.traits["common"], sheet.state.endurance) == (0, 8, 15)
    assert "broadsword" not in sheet.traits


async def test_a_choice_can_be_taken_back(body):
    assert "Side: red" in await body.press("Back")
    await body.choose("None")
    assert "Side: red" not in await body.press("Back")


async def test_homebrew_too_long_for_a_menu_or_a_box_can_still_be_typed(gm, ann):
    names = [
        f"{first}{second} of the long forgotten kingdom" for first in "abcdefghij" for second in "klmnopqrst"
    ]
    tables = "".join(f'[[{table}]]\nname = "{name}"\n' for table in ("colleges", "skills") for name in names)
    await gm("homebrew import", file=("a.toml", tables.encode()), game="dq")
    builder = await begin(ann, "dq")
    for _ in range(2):
        await builder.press("Next")
    assert f"College: {names[-1]}" in await builder.fill("Type it", names[-1])
    await builder.press("Next")
    await builder.fill("Set ratings", "", "", "", "", f"{names[-1]} 2")
    assert boxes(await ann.click(builder.page, "Set ratings"))[-1] == f"{names[-1]}: 2"


async def review(builder):
    while builder.page.title != "Review":
        await builder.press("Next")
    return builder.page


async def change(builder, step, choice):
    await review(builder)
    await builder.choose(step)
    return await builder.choose(choice)


async def test_a_mage_turned_mortal_keeps_no_magic(server, ann):
    builder = await begin(ann, "wod")
    await builder.choose("Mage")
    await builder.rate("str 3", "", "")
    await builder.press("Next")
    await builder.choose("Forces")
    await builder.rate("arete 2", "forces 2, life 1")
    assert "Forces 2, Life 1, Arete 2" in await change(builder, "Kind", "Mortal")
    await review(builder)
    assert (await finish(builder)).startswith("Legal")
    sheet = server.sheet("Pip")
    assert sheet.details == {"kind": "mortal"}
    assert sheet.traits["strength"] == 3
    assert not {"arete", "forces", "life"} & set(sheet.traits)


async def test_another_class_takes_the_old_ones_upgrades_and_their_dots(server, ann):
    builder = await begin(ann, "dnd")
    await builder.press("Next")
    await builder.choose("Fighter")
    await review(builder)
    await builder.choose("Upgrades and advantages")
    await builder.fill("Add upgrade", "Physical attribute", "", "dexterity")
    assert "Taken off" not in await change(builder, "Class", "Fighter")
    assert "old choice: Physical attribute" in await change(builder, "Class", "Monk")
    await review(builder)
    await finish(builder)
    sheet = server.sheet("Pip")
    assert (sheet.details["class"], sheet.entries, sheet.traits["dexterity"]) == ("monk", [], 1)


async def test_another_college_takes_the_old_ones_spells(ann):
    builder = await begin(ann, "dq")
    await review(builder)
    fire = next(label for label in (await builder.choose("College")).options if "Fire" in label)
    await builder.choose(fire)
    await builder.press("Next")
    await builder.rate("G-1 2")
    page = await change(builder, "College", "None")
    assert "Taken off with the old choice" in page
    assert "Magic" not in (await review(builder)).options


async def test_what_no_step_asks_for_shows_in_the_review_and_can_be_changed(server, body, ann):
    await body.rate("might 2, sneak 4, snare 1, evil")
    assert boxes(await ann.click(body.page, "Other traits")) == ["evil=yes\nSneak: 4\nSnare: 1"]
    await body.fill("Other traits", "Sneak: 2\nSnare:")
    await body.press("Finish")
    sheet = server.sheet("Pip")
    assert (sheet.traits, sheet.details) == ({"might": 2, "speed": 1, "sneak": 2}, {"side": "red"})


async def test_a_languages_number_is_its_rank(server, ann):
    builder = await begin(ann, "dq")
    await review(builder)
    await builder.choose("Languages")
    assert "Language: Common 8" in await builder.fill("Add language", "Common", "8", "")
    assert "both 6 and 7" in await builder.fill("Add language", "Elvish 6", "7", "")
    assert "Not changed" in await builder.fill("Add language", "Elvish", "99", "")
    await builder.press("Next")
    await builder.press("Finish anyway")
    sheet = server.sheet("Pip")
    assert (sheet.traits["common"], [entry.name for entry in sheet.entries]) == (8, ["Common"])


@pytest.mark.parametrize("game", ["wod", "dnd", "dq"])
async def test_no_page_sends_the_player_to_a_command(ann, game):
    builder = await begin(ann, game)
    seen = []
    while builder.page.title != "Review":
        seen.append(builder.page.text)
        if "Set ratings" in builder.page.buttons:
            seen.append((await builder.fill("Set ratings", "xyzzy 2")).text)
        await builder.press("Next")
    assert "no trait called" in "".join(seen)
    assert not re.findall(r"\s/[a-z]+|\w=\w", "\n".join([*seen, builder.page.text]))


@pytest.mark.parametrize(
    ("advice", "kept"),
    [
        ("It knows Common. Change it with /sheet set or /xp spend.", "It knows Common."),
        ("Pip needs a college first: /sheet set college=mind.", "Pip needs a college first."),
        ("A mage needs a sphere: specialty sphere=forces.", "A mage needs a sphere."),
        ("They count only when a GM gives them with /sheet grant.", "They count only when a GM gives them."),
        ("Give its points in the cost option.", "Give its points in the cost box."),
        ("Share 7/5/3 dots. Add each with its rank: Common 8.",) * 2,
    ],
)
def test_advice_keeps_its_cause_and_loses_its_commands(advice, kept):
    assert for_a_draft(advice) == kept


async def test_a_page_tells_in_full_only_the_budgets_that_it_spends(ann):
    builder = await begin(ann, "wod")
    await builder.choose("Mortal")
    assert "Attributes 2 of" in await builder.rate("str 3", "", "")
    page = await builder.fill("Set ratings", "brawl 2", "", "")
    assert "Abilities 2 of" in page
    assert "Attributes 2 of" not in page


async def test_a_choice_says_what_it_brings(ann, monkeypatch):
    monkeypatch.setattr(Rulebook, "about_choice", lambda _book, _detail, choice: f"All in {choice}")
    builder = await begin(ann, "scuffle")
    menu = components(builder.page.messages[0])[0]
    assert [option["description"] for option in menu["options"]] == ["All in red", "All in blue"]
    await builder.choose("Blue")
    assert "All in blue" in await builder.press("Back")
