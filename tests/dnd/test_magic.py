from tests.dnd.table import begin_fight, dice, make, wounds


async def test_spells_lock_slots_until_a_nights_rest(server, ann):
    await make(ann, "Odo", "magic=wizard, res 1, com 1")
    assert "Slots locked: 1 of 2" in await ann("dnd cast", spell="Magic Missile", rolls=dice(2, 1))
    assert (await ann("dnd cast", spell="Sleep", rolls=dice(2))).title == "Failure"
    assert "Magic Missile or Sleep" in await ann.refused("dnd cast", spell="Web", willpower="dice")
    again = await ann("dnd cast", spell="magic  missile", rolls=dice(2))
    assert "casts Magic Missile" in again
    assert "2 of 2" in again
    assert "Locked today: Magic Missile and Sleep" in await ann("sheet show")
    assert await ann.suggestions("dnd cast", "spell", "sl") == ["Sleep"]
    for period in ("scene", "session"):
        await ann("rest", period=period)
        await ann.refused("dnd cast", spell="Web")
    await ann("rest", period="night")
    await ann("dnd cast", spell="Web", rolls=dice(2))
    assert server.sheet("Odo").state.spells == ["Web"]


async def test_a_wizard_has_more_willpower_and_more_slots(ann):
    assert "Slots 8 = Willpower 6, Wizard 2" in await make(ann, "Odo", "class=wizard")
    await ann("sheet set", traits="res 5, com 4")
    sheet = await ann("sheet show")
    assert "10 of 10" in sheet
    assert "Slots 12" in sheet


async def test_only_a_wizard_cannot_botch_a_spell_already_cast_today(ann, bob):
    await make(ann, "Odo", "class=wizard")
    await make(bob, "Hedge", "magic=wizard, res 4")
    ones = [1] * 6
    for person, second in ((ann, "Failure"), (bob, "Botch")):
        assert (await person("dnd cast", spell="Web", rolls=ones)).title == "Botch"
        assert (await person("dnd cast", spell="Web", rolls=ones)).title == second
    await ann("rest", period="night")
    assert (await ann("dnd cast", spell="Web", rolls=ones)).title == "Botch"


async def test_a_sorcerer_adds_two_dice_to_willpower_and_has_no_slots(server, ann):
    await make(ann, "Odo", "class=sorcerer, theme=storms, pre 4, occult 1")
    cast = await ann("dnd cast", spell="Gust", rolls=dice(8, 1))
    assert "Pool 8 = Willpower 6, Sorcerer 2" in cast
    assert "Theme: storms" in cast
    assert "Sorcerer" not in await ann("dnd cast", spell="Hail", pool="int+occult", rolls=dice(3))
    assert "Sorcerer" not in await ann("dnd roll", pool="willpower", rolls=dice(6))
    assert server.sheet("Odo").state.spells == []


async def test_a_sorcerer_keeps_composure_when_it_is_higher(ann):
    assert "Willpower 7 = Resolve 2, Composure 5" in await make(ann, "Odo", "class=sorcerer, com 5")


async def test_a_spell_passes_defense_and_armour(server, gm):
    await make(gm, "Hild", "dex 5, wits 5", "heavy armour")
    await make(gm, "Odo", "magic=themed")
    hit = await gm("dnd cast", spell="Bolt", target="Hild", willpower="dice", rolls=dice(7, 3))
    assert hit.title == "Hit: 3 lethal"
    assert wounds(server, "Hild") == (0, 3, 0)


async def test_anyone_can_buy_one_kind_of_magic_at_the_gms_price(ann):
    await make(ann, "Hild", "class=fighter")
    assert "no magic" in await ann.refused("dnd cast", spell="Web")
    assert "GM's price" in await ann.refused("sheet add", category="advantage", name="wizard magic")
    await ann("sheet add", category="advantage", name="wizard magic", cost=4)
    assert "1 of 4" in await ann("dnd cast", spell="Web", rolls=dice(4))
    assert "both" in await ann.refused("sheet add", category="advantage", name="themed magic", cost=1)


async def test_a_wizards_buttons_are_the_spells_that_were_cast_at_someone(server, gm, ann):
    async def next_turn():
        await gm("init next")
        turn = await gm("init next")
        return turn, [label for label in turn.buttons if label.startswith("Cast")]

    await make(ann, "Odo", "magic=wizard, res 1, com 1")
    await make(gm, "Hild")
    await begin_fight(gm, "Odo", "Hild")
    assert (await next_turn())[1] == ["Cast Magic Missile (locks a slot)"]
    await ann("dnd cast", spell="Fireball", target="Hild", rolls=dice(2))
    await ann("dnd cast", spell="Fly", rolls=dice(2))
    assert (await next_turn())[1] == ["Cast Fireball"]

    await ann("rest", period="night")
    turn, _ = await next_turn()
    menu = await ann.click(turn, "Cast Fireball (locks a slot)")
    assert (await ann.choose(menu, "Hild · Unhurt", rolls=dice(2, 1))).title == "Hit: 1 lethal"
    assert server.sheet("Odo").state.spells == ["Fireball"]

    await ann("rest", period="night")
    for spell in ("Fly", "Light"):
        await ann("dnd cast", spell=spell, rolls=dice(2))
    assert (await next_turn())[1] == []
    assert await ann.suggestions("dnd cast", "spell", "fi") == ["Fireball"]


async def test_players_are_not_told_the_name_of_an_npcs_spell(gm):
    await make(gm, "Hag", "magic=themed", npc=True)
    cast = await gm("dnd cast", character="Hag", spell="Wither", rolls=dice(4))
    assert "Hag casts a spell" in cast.public
    assert "Wither" not in cast.public
