"""Free details and a description."""

import pytest

from bot.errors import RefusalError
from bot.rules import wod
from bot.rules.editing import blank_sheet
from bot.rules.figure import Figure
from bot.rules.placing.identity import set_identity
from bot.rules.switches import HouseRules
from tests.sheets.files import attached


async def test_they_are_written_shown_exported_and_removed_even_after_approval(server, pip, gm, ann):
    await gm("sheet approve", character="Pip")
    await ann.submit(
        await ann("sheet describe"), "Nature: Loner\r\n\nrace = Half-elf", "Tall.\n\n# Owes *me*."
    )
    assert "Nature: Loner · Race: Half-elf\nTall.\n# Owes *me*." in await ann("sheet show")
    await ann("sheet import", file=attached(server, await ann("sheet export")), name="Twin")
    assert server.sheet("Twin").description == "Tall.\n# Owes *me*."
    await ann.submit(await ann("sheet describe", character="Pip"), "", "")
    assert (server.sheet("Pip").free_details, server.sheet("Pip").description) == ({}, "")


async def test_a_refused_form_changes_nothing_and_opens_again_as_typed(server, pip, ann):
    refused = await ann.submit(await ann("sheet describe"), "Age: 9\nLoner", "Tall.", refusal=None)
    assert "I can't read “Loner”" in refused
    assert (server.sheet("Pip").free_details, server.sheet("Pip").description) == ({}, "")
    assert "Tall." in repr((await ann.click(refused, "Correct it")).result.modal)


async def test_the_builder_takes_them(server, ann):
    page = await ann("sheet build", game="scuffle", name="Pip")
    while "Next" in page.buttons:
        page = await ann.click(page, "Next")
    page = await ann.submit(await ann.click(page, "Describe"), "Nature: Loner", "Tall.")
    await ann.click(page, next(label for label in page.buttons if label.startswith("Finish")))
    assert (server.sheet("Pip").free_details, server.sheet("Pip").description) == (
        {"Nature": "Loner"},
        "Tall.",
    )


@pytest.mark.parametrize(
    ("details", "description", "cause"),
    [
        ("Kind: mage", "", "The rules read Kind"),
        ("Age: 9\nAGE: 10", "", "twice"),
        ("", "a" * 501, "at most 500 characters"),
        ("", "a\n" * 11, "at most 10 lines"),
    ],
)
def test_a_refusal_names_its_cause(details, description, cause):
    game = wod.GAME
    figure = Figure(blank_sheet(game, "Pip"), game.turn(), game.book, HouseRules({}))
    with pytest.raises(RefusalError, match=cause):
        set_identity(figure, details, description)


async def test_a_description_typed_as_a_trait_is_pointed_to_its_command(pip, ann):
    assert "/sheet describe" in await ann.refused("sheet set", traits="description=Tall and thin")


async def test_an_open_form_does_not_erase_what_was_set_meanwhile(server, pip, ann):
    form = await ann("sheet describe")
    await ann("sheet set", traits="nature=Loner")
    refused = await ann.submit(form, "Age: 9", "Tall.", refusal=None)
    assert "nature: Loner" in refused
    assert server.sheet("Pip").free_details == {"nature": "Loner"}
    await ann.submit(await ann.click(refused, "Correct it"), "Age: 9, Nature: Loner", "Tall.")
    assert server.sheet("Pip").free_details == {"Age": "9", "Nature": "Loner"}


@pytest.mark.parametrize(
    ("line", "details"),
    [
        (
            "Race: Elf, Alignment: good;Eye colour = grey",
            {"Race": "Elf", "Alignment": "good", "Eye colour": "grey"},
        ),
        ("Born: May 3, at 10:30, https://e.org", {"Born": "May 3, at 10:30, https://e.org"}),
        ("Motto: One, two: three", {"Motto": "One, two: three"}),
    ],
)
def test_a_line_may_hold_several_details_but_one_already_held_stays_whole(line, details):
    figure = Figure(blank_sheet(wod.GAME, "Pip"), wod.GAME.turn(), wod.GAME.book, HouseRules({}))
    figure.sheet.free_details = {"Motto": "One, two: three"}
    set_identity(figure, line, "")
    assert figure.sheet.free_details == details


async def test_an_approved_sheets_details_are_pointed_to_their_command(pip, gm, ann):
    await gm("sheet approve", character="Pip")
    assert "/sheet describe" in await ann.refused("sheet set", traits="alignment: good")
