"""Each game, played at random through its commands, buttons and menus, keeps the books straight."""

import os
import random

import pytest

from bot.games import GAMES
from tests.random_play import TRAITS, controls_on, seed_dice
from tests.sitting import POTIONS, Sitting

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "2")))
"""Raise it for a longer search."""
STEPS = 100
WEIGHTS = {
    "press": 20,
    "attack": 8,
    "cast": 8,
    "move": 6,
    "trade": 8,
    "next_turn": 8,
    "undo": 8,
    "own_move": 4,
    "wound_or_heal": 4,
    "arrange": 4,
    "let_npcs_play": 2,
    "earn": 2,
    "carry": 2,
    "gather": 2,
    "lurk": 2,
    "fix_initiative": 2,
    "leave": 1,
    "loot": 2,
    "downtime": 2,
    "restart": 0.5,
}
OWN_MOVES = {
    "wod": [("wod split", {"actions": 2}), ("wod split", {"actions": 3}), ("wod roll", {"pool": "5+wp"})],
    "dnd": [
        ("dnd use", {"feature": "rage"}),
        ("dnd use", {"feature": "dodge"}),
        ("dnd roll", {"pool": "5+wp"}),
    ],
    "dq": [("dq roll", {"chance": "unstun"}), ("dq stance", {"stance": "evading"})],
}
CASTERS = {
    "wod": "kind=mage, dex 3, arete 4, avatar 3, forces 3, life 3, mind 3, prime 2, matter 3, entropy 3",
    "dnd": "class=sorcerer, res 4, com 4, dex 3",
    "dq": "ps 15, md 15, ag 15, en 20, ma 25, wp 15, college=fire, "
    + ", ".join(f"{kind}-{number} 12" for kind in "GS" for number in range(1, 9)),
}


class RandomPlay(Sitting):
    """Mostly it is whoever has the turn that acts, by its owner. Sometimes it is anyone, by anyone."""

    def __init__(self, server, game, seed):
        super().__init__(server, game)
        self.random, self.owners = random.Random(seed), {"Ada": server.ann, "Bo": server.bob}
        self.pick = self.random.choice
        seed_dice(server, seed)

    async def play(self, steps):
        await self.gather()
        for step in self.random.choices(list(WEIGHTS), WEIGHTS.values(), k=steps):
            if not self.books.fight and self.chance(0.4):
                await self.gather()
            await getattr(self, step)()

    def chance(self, of):
        return self.random.random() < of

    def names(self, keys=None):
        return sorted({self.books.figures[key].sheet.name for key in keys or self.books.figures} - {"Lurker"})

    def anyone(self):
        return self.pick(self.names() or ["Nobody"])

    def actor(self):
        current = self.names(self.books.fight.get("current"))
        return self.pick(current) if current and self.chance(0.7) else self.anyone()

    def player_of(self, name):
        gm = self.server.gm
        return self.owners.get(name, gm) if self.chance(0.7) else self.pick([gm, gm, self.server.bob])

    def place(self):
        return f"{self.pick('ABCDEFGH')}{self.random.randint(1, 8)}"

    async def act(self, path, name, /, **options):
        return await self.command(path, self.player_of(name), character=name, **options)

    # Fights

    async def gather(self):
        """Bring back whoever is missing, and begin a fight if there is none."""
        key, begins = self.game.key, not self.books.fight
        for name in sorted(self.owners.keys() - self.names()):
            traits = (CASTERS if name == "Bo" else TRAITS)[key]
            await self.command("sheet new", self.owners[name], name=name, game=key, traits=traits)
            await self.command("money", character=name, amount="+40", makes={"money": 40})
            for item in ("Ruby", POTIONS[key]):
                await self.command("gear carry", character=name, item=item, count=4, makes={item: 4})
        await self.command("init start", game=key)
        for name in self.owners:
            await self.command("init join", character=name)
        if begins:
            await self.command("init add", name="Orc", count=2, sheet="Ada", share_turn=self.chance(0.5))
            await self.command("money", character="Orc 1", amount="+7", makes={"money": 7})
            if self.chance(0.7):
                await self.command("map start", size="8x8")
            await self.next_turn()

    async def leave(self):
        await self.command(self.pick(["init remove", "sheet delete"]), character=self.anyone())

    async def next_turn(self):
        await self.command("init next")

    async def fix_initiative(self):
        await self.command("init set", character=self.anyone(), initiative=self.random.randint(0, 30))

    async def lurk(self):
        if any(each.sheet.name == "Lurker" for each in self.books.figures.values()):
            await self.command("move", character="Lurker", to=self.place())
        else:
            await self.command("init add", name="Lurker", hidden=True)

    async def let_npcs_play(self):
        await self.command("init auto", off=self.chance(0.3), **self.pick([{}, {"character": "Orc 2"}]))

    async def own_move(self):
        path, options = self.pick(OWN_MOVES[self.game.key])
        await self.act(path, self.actor(), **options)

    async def attack(self):
        await self.act(f"{self.game.key} attack", self.actor(), target=self.anyone())

    async def cast(self):
        key, book = self.game.key, self.game.book
        match key:
            case "wod":
                spell = {"spheres": self.pick(list(book.rotes)).name}
            case "dnd":
                spell = {"spell": self.pick(list(book.spells)).name}
            case _:
                spell = {"spell": f"{self.pick('GS')}-{self.random.randint(1, 8)}"}
        target = self.pick([*self.names(), "Orc 1, Ada", self.place()])
        await self.act(f"{key} cast", "Bo", target=target, **spell)

    async def wound_or_heal(self):
        harm = {"amount": str(self.random.randint(1, 9)), "type": self.pick(self.game.health.damage_types)}
        await self.command(self.pick(["damage", "heal", "heal"]), target=self.anyone(), **harm)

    async def press(self, person=None):
        """A recent control, stale or not, and on through the menus that it opens."""
        person, recent = person or self.player_of(self.actor()), self.messages[-self.pick([3, 8]) :]
        for _ in range(3):
            if not (controls := controls_on(recent, person)):
                return
            seen = await self.do(person, self.pick(controls))
            recent = seen.messages if seen.options else []

    # The map

    async def arrange(self):
        path, options = self.pick(
            [
                ("map terrain", {"hexes": self.place(), "kind": "wall"}),
                (
                    "map terrain",
                    {"hexes": f"{self.place()}-D4", "kind": self.pick(["rough", "cover", "wall"])},
                ),
                ("map place", {"character": self.anyone(), "hex": self.place()}),
                ("map end", {}) if self.chance(0.3) else ("map start", {"size": self.pick(["8x8", "6x5"])}),
            ]
        )
        await self.command(path, **options)

    async def move(self):
        await self.act("move", self.actor(), to=self.pick([self.place(), self.anyone()]))

    # Things, money and time

    async def earn(self):
        amount = self.random.randint(-30, 30)
        await self.act("money", self.anyone(), amount=f"{amount:+}", makes={"money": amount})

    async def carry(self):
        item, count = self.pick(["Ruby", POTIONS[self.game.key]]), self.random.randint(-2, 3)
        await self.act("gear carry", self.anyone(), item=item, count=count, makes={item: count})

    async def trade(self):
        name, other, amount = self.actor(), self.anyone(), self.random.randint(1, 12)
        path, options = self.pick(
            [
                ("money", {"character": name, "amount": str(amount), "to": self.pick([other, "party"])}),
                ("money", {"party": True, "amount": str(amount), "to": name}),
                ("gear give", {"character": name, "item": "Ruby", "count": amount % 2 + 1, "target": other}),
                ("gear use", {"character": name, "item": POTIONS[self.game.key], "target": other}),
                ("gear buy", {"character": name, "item": "Ruby", "price": amount}),
            ]
        )
        makes = {"Ruby": 1, "money": -amount} if path == "gear buy" else None
        await self.command(path, self.player_of(name), makes=makes, **options)

    async def loot(self):
        worst = self.game.health.damage_types[-1]
        await self.command("damage", target="Orc 1", amount="40", type=worst, exact=True)
        if self.chance(0.6):
            await self.command("init end")
        await self.command("gear loot")
        for person in (self.server.gm, *self.owners.values()):
            await self.press(person)

    async def downtime(self):
        if self.chance(0.5):
            await self.command("init end")
        who = self.pick([{"party": True}, {"character": self.anyone()}])
        await self.command("rest", period="downtime", days=self.random.randint(1, 40), **who)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play(server, game, seed):
    await RandomPlay(server, game, seed).play(STEPS)
