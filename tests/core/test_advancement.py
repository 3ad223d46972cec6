async def test_xp_is_awarded_spent_and_logged(server, pip, tam, gm, ann):
    await gm("xp award", amount=5, party=True, reason="The goose")
    assert "Cost 4 XP = new rating 4" in await ann("xp spend", trait="might")
    assert "costs 5 XP, and Pip has 1" in await ann.refused("xp spend", trait="might")
    assert "Only a GM" in await ann.refused("xp spend", trait="might", cost=0)
    await gm("xp spend", trait="sneak", cost=1, character="Pip")
    log = await ann("xp log")
    assert log.title == "0 XP to spend"
    assert [line.split(" ", 1)[1] for line in log.text.splitlines()[2:]] == [
        "−1 Sneak 1",
        "−4 Might 4",
        "+5 The goose",
    ]
    assert server.sheet("Tam").xp == 5


async def test_a_correction_cannot_overdraw(pip, gm):
    assert "-1 XP" in await gm.refused("xp award", amount=-1, character="Pip")


async def test_a_long_log_has_pages(pip, gm, ann):
    for number in range(16):
        await gm("xp award", amount=1, character="Pip", reason=f"deed {number}.")
    assert "deed 0." not in await ann("xp log")
    assert "deed 0." in await ann("xp log", page=2)
    assert "2 pages" in await ann.refused("xp log", page=3)


async def test_granted_and_bought_dots_stand_outside_the_budget(server, pip, gm, ann):
    assert "Dots 7 of 8, 1 left" in await ann("sheet check")
    await ann.refused("sheet grant", character="Pip", traits="might 2")
    await gm("sheet grant", character="Pip", traits="might 2")
    await gm("xp award", amount=1, character="Pip")
    await ann("xp spend", trait="sneak")
    assert server.sheet("Pip").traits == {"might": 5, "speed": 4, "sneak": 1}
    assert "Dots 7 of 8" in await ann("sheet check")


async def test_a_gm_can_sign_off_an_overspent_sheet_but_not_a_forbidden_one(pip, gm, ann):
    await ann("sheet set", traits="sneak 4")
    assert (await ann("sheet check")).title == "Not a legal starting character"
    assert "Sneak stops at 3" in await gm.refused("sheet approve", character="Pip")
    await ann("sheet set", traits="sneak 3")
    assert "Dots 10 of 8, 2 over" in await gm("sheet approve", character="Pip")
