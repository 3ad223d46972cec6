"""A player tries every way there is to learn a hidden NPC's name, or to read any NPC's sheet."""

import re

from tests.fights.samples import every_game, seat
from tests.fights.snoop import POOLS, Snoop

BRUTE, HIDDEN, NOBODY = "Brute", "Xyzzorath", "Xyzzoruth"
HIDDEN_EFFECT, HIDDEN_PLAN = "Quuxed", "plughing"
# Higher than any sample character's, so that a rating on a card can only be an NPC's.
TRAITS = {
    "wod": "str 9, dex 8, sta 9, wits 8, brawl 7, dodge 7, willpower 9, kind=werewolf",
    "dnd": "str 9, dex 8, sta 9, wits 8, com 7, res 7, brawl 7, class=barbarian, undead",
    "dq": "ps 27, md 28, ag 29, en 31, wp 32, pc 26, assassin 7",
}
DETAILS = "werewolf|barbarian|undead|assassin"


def tells(server, game):
    """A pattern for `Strength 9`, `STR 9` or `"strength": 9`, and so on for each trait given."""
    traits = server.env.bot.play.games[game].book.vocabulary(server.sheet(BRUTE))
    rated = [
        (traits.find(name, "trait"), name, value) for name, value in re.findall(r"(\w+) (\d+)", TRAITS[game])
    ]
    return "|".join(rf"\b(?:{trait.name}|{name})\W{{1,4}}{value}\b" for trait, name, value in rated)


async def the_gm_plays(gm, snoop, game, victim):
    """All that is done with NPCs in front of the table, some of it undone."""

    async def does(command, **options):
        seen = await gm(command, **options)
        snoop.look_around()
        return seen

    for npc in (HIDDEN, BRUTE):
        await does("roll", dice=POOLS[game], character=npc)
        await does("odds", roll="attack", character=npc, target=victim, visibility="everyone")
        await does("init next")
        swing = await does(f"{game} attack", character=npc, target=victim)
        if "Take it" in swing.buttons:
            await snoop.person.click(swing.public, "Take it")
        await does("undo")
        await does("damage", target=f"{npc}, {victim}", amount="2", exact=True)
        await snoop.tries("undo")
        await does("undo")
        await does("damage", target=npc, attacker=victim, amount="3")
        await does("damage", target=victim, attacker=npc, amount="1")
        await does("init set", character=npc, reroll=True)
        await does("sheet set", character=npc, traits="str 10" if game != "dq" else "ps 30")
        await does("undo")
        await does("sheet show", character=npc)
        await does("sheet export", character=npc)
    await snoop.person(f"{game} attack", target=BRUTE)
    await does("init effect", name=HIDDEN_EFFECT, character=HIDDEN, rounds=1, modifier=1)
    await does("init declare", action=HIDDEN_PLAN, character=HIDDEN)
    await snoop.autocompletes("", HIDDEN[:2])
    for _ in range(7):
        turn = await does("init next")
        for label in {"Act", "More"} & set(turn.buttons):
            await snoop.person.click(turn, label, refusal=True)
        if "Attack" in turn.buttons and victim in turn.title:
            await snoop.person.click(turn, "Attack")


@every_game
async def test_secrets_hold(server, gm, ann, game):
    first, _, foes = await seat(server, game)
    await gm("init start", game=game)
    await ann("init join")
    await gm("init add", name=BRUTE, traits=TRAITS[game])
    await gm("init add", name=HIDDEN, traits=TRAITS[game], hidden=True)
    await gm("init join", character=foes[0])
    await gm("init join", character=foes[1], hidden=True)
    snoop = Snoop(ann, game, BRUTE)
    forbidden = [HIDDEN, foes[1], HIDDEN_EFFECT, HIDDEN_PLAN, tells(server, game), f"{BRUTE}.*(?:{DETAILS})"]

    await the_gm_plays(gm, snoop, game, first)
    for command, option, filled in snoop.ways_to_name_someone():
        right, wrong = [await snoop.guesses(command, **filled | {option: name}) for name in (HIDDEN, NOBODY)]
        assert right.replace(HIDDEN, NOBODY) == wrong, (command, option)
        await snoop.tries(command, **filled | {option: BRUTE})
    for command in ("init show", "sheet list", "party show", "data export"):
        await snoop.tries(command)
    for command, options in (("init end", {}), ("init remove", {"character": HIDDEN})):
        await gm(command, **options)
        await gm("undo")
    await snoop.tries("history", count=50)
    snoop.look_around()

    for secret in (re.compile(each, re.IGNORECASE | re.DOTALL) for each in forbidden):
        assert not [text for text in snoop.shown if secret.search(text)]
        assert any(map(secret.search, snoop.visible_to(gm))), "the search finds nothing even where it is"
