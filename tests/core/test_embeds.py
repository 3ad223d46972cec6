import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.cards import Card, Section
from bot.text import clean
from bot.words.markup import bold, person, row, spare
from cogs.ui.embeds import embeds
from cogs.ui.escaping import markdown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("@everyone <@1> <#2> <t:3>", r"\@everyone \<\@1> \<#2> \<t:3>"),
        ("[a](b) [c](https://d.example)", r"[a\](b) [c\](https\://d.example)"),
        ("discord.gg/x", r"discord\.gg/x"),
        ("  # heading", r"\# heading"),
        ("-# small", r"\-# small"),
        ("> quote", r"\> quote"),
        ("1. list", r"1\. list"),
        ("Orc 1 (2d6+3)", "Orc 1 (2d6+3)"),
        (f"{bold('a*')} {person(5)}", r"**a\*** <@5>"),
    ],
)
def test_only_the_cards_own_markup_formats(text, shown):
    assert markdown(text) == shown


def test_cleaning_drops_direction_marks_and_our_own_markup():
    assert clean(f"\u202eevil\u200f {bold('name')}\n\x00x") == "evil name x"


LINES = st.lists(
    st.builds(
        lambda unit, times: (unit * times).strip(), st.sampled_from(["*", "ab ", "_x"]), st.integers(1, 900)
    ),
    max_size=12,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=400), LINES, st.lists(LINES, max_size=30))
def test_any_card_fits_discords_limits_and_loses_no_line(title, lines, sections):
    pages = embeds(Card(title, title, lines, [Section("h", each) for each in sections]))
    shown = ""
    for page in pages:
        assert len(page) <= 6000
        assert len(page.title or "") <= 256
        assert len(page.description or "") <= 4096
        assert len(page.fields) <= 25
        assert all(0 < len(field.value) <= 1024 for field in page.fields)
        shown += (page.description or "") + "".join(field.value for field in page.fields)
    given_text = "".join(line for block in (lines, *sections) for line in block)
    assert re.sub(r"[\s\\]", "", shown) == given_text.replace(" ", "")


def test_spare_lines_go_earliest_first_and_only_as_needed():
    def kept(count):
        [page] = embeds(Card("T", lines=["kept", *(spare(f"{n}{'*' * 500}") for n in range(count))]))
        return re.findall(r"kept|\d", "".join([page.description, *(each.value for each in page.fields)]))

    assert kept(3) == ["kept", "0", "1", "2"]
    assert kept(8) == ["kept", "3", "4", "5", "6", "7"]


def test_rows_share_what_the_rest_of_the_card_leaves():
    rows = [row("1 ", "Pip", "whole", "brief"), *(row("", f"Orc {n}", "_" * 200, "Hurt") for n in range(50))]
    [page] = embeds(Card("T", lines=["x" * 400] * 10, sections=[Section("Order", rows)]))
    assert page.fields[0].value.splitlines()[:2] == ["1 Pip: whole", "Orc 0: Hurt"]


async def test_a_hostile_name_and_comment_stay_text_on_every_card(server, gm, ann):
    name, comment = "@everyone **<@1>** [x](http://a.example)", "\u202e# ||<@&2>||\n> hi"
    seen = [
        await ann("sheet new", name=name, game="scuffle"),
        await ann("roll", dice="might", comment=comment, rolls=[1]),
        await gm("init start", game="scuffle"),
        await ann("init join", rolls=[1]),
        await gm("init next"),
        await gm("damage", target=name, amount="1"),
        await gm("undo"),
        await ann("party show"),
        await ann.refused("sheet show", character=comment),
        server.tracker(),
    ]
    for message in (message for each in seen for message in each.messages):
        assert message.content in ("", f"<@{ann.id}>")
        for embed in message.embeds:
            formatted = [embed.title, embed.description, *(field.value for field in embed.fields)]
            raw = "\n".join(filter(None, formatted))
            assert not re.search(
                r"(?<!\\)(@everyone|<@1>|<@&2>|\]\(|://|\|\|)|\u202e|^[#>]", raw, re.MULTILINE
            ), raw
    assert name in seen[-1]
