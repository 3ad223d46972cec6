"""`/history`."""


async def test_it_lists_who_changed_what_and_what_was_undone(goose, gm, ann):
    await ann("damage", target="Goose", amount="4")
    await ann("undo")
    await ann("damage", target="Goose", amount="2")
    await gm("undo")
    await ann("roll", dice="might", rolls=[1])
    history = await ann("history", count=2)
    assert history.private
    own, overruled = history.messages[0].embeds[0].description.splitlines()
    assert own.startswith("<t:")
    assert own.endswith(r":R> · \@ann · ~~Damage to Goose: 4 bruises~~ (undone)")
    assert overruled.endswith(r"2 bruises~~ (undone by \@gm)")


async def test_private_actions_are_for_gms(fight, gm, ann):
    before = (await ann("history")).text
    await gm("init add", name="Lurker", initiative=1, hidden=True)
    await gm("damage", target="Lurker", amount="3")
    assert (await ann("history")).text == before
    assert "Damage to Lurker: 3 bruises" in await gm("history")


async def test_each_channel_has_its_own(server, fight, gm):
    assert "Nothing has been changed" in await gm.at(server.thread())("history")


async def test_a_join_is_not_undone_from_under_the_turn(fight, gm):
    await gm("init next")
    added = await gm("init add", name="Goose", initiative=7)
    await gm("init next")
    assert "/init remove" in await gm.click(added, "Undo", refusal=True)


async def test_pages_outlast_a_restart_and_leave_no_gap_for_secrets(server, goose, gm, ann):
    for amount in "12":
        await ann("damage", target="Pip", amount=amount)
        await gm("note", text="The goose did it", secret=True)
    newest = await ann("history", count=1)
    assert "2 bruises" in newest
    assert newest.buttons == ["Older"]
    await server.restart()
    older = await ann.click(newest, "Older")
    assert "1 bruise" in older
    assert "2 bruises" in await ann.click(older, "Newer")


async def test_a_line_says_what_changed(fight, gm, ann):
    await ann("sheet set", traits="might 4, speed 5")
    await gm("xp award", amount=3, party=True, reason="Geese")
    history = await ann("history")
    assert "Pip: Might 3 → 4 and Speed 4 → 5" in history
    assert "Geese: 3 XP each to Pip and Tam" in history
