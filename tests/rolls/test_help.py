import pytest
from pydantic import ValidationError

from bot.games import GAMES
from bot.words.manual import Topic, game_manual, general_manual, unmarked


async def test_the_front_page_leads_to_the_starts_and_the_games(server, ann):
    front = await ann("help")
    assert front.private
    assert front.buttons == ["Start", *(game_manual(game.key).title for game in GAMES)]
    await server.restart()
    start = await ann.choose(front, "Players")
    assert "/sheet new" in start
    assert "/init start" in await ann.choose(start, "GMs")


@pytest.mark.parametrize("key", ["", *(game.key for game in GAMES)])
async def test_every_topic_is_one_whole_message_reached_from_its_front_page(ann, key):
    manual = game_manual(key) if key else general_manual()
    front = await ann("help", topic=key or "Ten Again")
    assert front.title == manual.title
    for label, topic in zip(front.options, manual.topics, strict=True):
        seen = await ann("help", topic=label)
        assert (seen.title, len(seen.messages)) == (topic.name, 1)
        assert [cell for row in topic.rows for cell in row if unmarked(cell) not in seen] == []


async def test_what_to_type_and_what_to_press_are_bold(ann):
    [message] = (await ann("help", topic="Undo")).messages
    assert "The **Undo** button" in message.embeds[0].description
    assert "**/history** lists" in message.embeds[0].description


@pytest.mark.parametrize("typed", ["macros", "MACRO", "/macro", "saved rolls", "macr"])
async def test_a_topic_is_found_by_name_alias_or_beginning(ann, typed):
    assert (await ann("help", topic=typed)).title == "Macros"


async def test_a_rule_of_several_games_is_that_of_the_game_being_played(ann):
    choice = await ann("help", topic="initiative")
    assert {label.partition(":")[0] for label in choice.options} >= {"wod", "dq"}
    await ann("sheet new", name="Selena", game="wod")
    assert game_manual("wod").title in await ann("help", topic="initiative")
    assert game_manual("dq").title in await ann("help", topic="dq initiative")


async def test_a_mention_in_ones_own_game_beats_anothers_page(ann):
    await ann("sheet new", name="Wren", game="dnd")
    seen = await ann("help", topic="initiative")
    assert "dnd: Traits" in seen.options
    assert all(label.startswith("dnd: ") for label in seen.options)
    assert (await ann("help", topic="paradox")).title == "Paradox"


async def test_autocomplete_searches_the_text_too(ann):
    assert await ann.suggestions("help", "topic", "4d6kh3") == ["Dice notation"]
    assert len(await ann.suggestions("help", "topic")) == 25


async def test_an_unknown_topic_gets_the_nearest(ann):
    assert "Macros" in await ann.refused("help", topic="marcos")


def test_a_row_must_fit_its_columns():
    with pytest.raises(ValidationError, match="2 columns"):
        Topic(name="Soak", columns=["Damage", "Soak"], rows=[["bashing"]])


@pytest.mark.parametrize(
    ("typed", "title"), [("hidden", "NPCs"), ("effects", "Effects"), ("undo", "Undo"), ("init", "Fights")]
)
async def test_running_a_fight_can_be_looked_up(ann, selena, typed, title):
    assert (await ann("help", topic=typed)).title == title
