"""A game that exists only in the tests gets sheets, initiative, damage and undo from shared code."""


async def test_a_fourth_game_plays_a_whole_fight(server, gm, ann):
    await ann("sheet new", name="Pip", game="scuffle", traits="might 3, speed 4")
    await ann("gear add", item="coat")
    assert (await ann("roll", dice="mgt+speed", rolls=[1])).title == "Pass"

    await gm("init start", game="scuffle")
    assert (await ann("init join", rolls=[2])).title == "Initiative 6"
    await gm("init add", name="Goose", traits="might 5", rolls=[1])
    turn = await gm.click(server.tracker(), "Next")
    assert turn.title == "Pip's turn"
    assert f"<@{ann.id}>" in turn

    await server.restart()
    assert (await gm("damage", target="Pip", amount="5")).title == "4 bruises"
    assert "Pip: 4/200 Sore" in server.tracker()
    await gm("undo")
    assert "Pip: 0/200 Fresh" in server.tracker()

    await ann("damage", target="Goose", amount="200")
    assert "Goose: Out" in server.tracker()
    assert "Round 2" in await ann("init next")
    await gm("init end")
    assert server.channel.pinned_messages() == []


async def test_a_fourth_game_carries_things_that_it_has_no_rule_to_use(ann):
    await ann("sheet new", name="Pip", game="scuffle")
    await ann("gear carry", item="rope")
    assert "no rule for using things" in await ann.refused("gear use", item="rope")
