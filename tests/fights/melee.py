"""Scuffle with more to a turn: weapons, a second action, declarations, and offers that come and go."""

import re
from dataclasses import replace
from typing import ClassVar

from bot.rules.cards import Card
from bot.rules.game import DECLARATION_PASS, MAIN_PASS
from bot.rules.health import Harm
from bot.rules.moves import Move, Offer
from bot.rules.sheet import Saved
from bot.rules.switches import Switch
from tests import fourth_game as scuffle

DECLARE = Switch("declare", False, "Actions are declared first.")


class Turn(Saved):
    swings: int = 0
    hurried: bool = False


class Attack(scuffle.Attack):
    """A jab waits for the target's answer. Anything else lands at once."""

    text_option: ClassVar = "weapon"
    weapon: str = "fist"

    def play(self, table):
        if self.weapon == "jab":
            return super().play(table)
        table.actor.turn.swings += 1
        harm = Harm(amount=table.actor.rating("might"), type="bruise")
        outcome, lines = table.deliver(table.target, harm, table.actor)
        return Card(outcome, f"{table.actor} attacks {table.target} with a {self.weapon}", lines)


class Hurry(Move):
    name: ClassVar = "hurry"

    def play(self, table):
        table.actor.turn.hurried = True
        return Card("Hurrying", str(table.actor))


class Cheer(Move):
    name: ClassVar = "cheer"
    loud: bool = False

    def play(self, table):
        return Card(f"Cheers for {table.maybe_target or 'all'}", str(table.actor))


def offers(figure):
    turn = figure.turn
    possible = [
        (Offer("Hurry", Hurry()), not turn.hurried),
        (Offer("Attack", Attack(), needs_target=True), turn.swings < 2),
        (Offer("Jab", Attack(weapon="jab"), needs_target=True), turn.swings < 2),
        (Offer("Cheer", Cheer(), needs_target=True), True),
        (Offer("Sneak attack", Attack(weapon="dagger"), needs_target=True), figure.rating("sneak")),
        (Offer("Roar", Cheer(loud=True), gm_only=True), True),
    ]
    return [offer for offer, open_now in possible if open_now]


def passes(figure):
    return [DECLARATION_PASS] * figure.house[DECLARE] + [MAIN_PASS] + [MAIN_PASS + 1] * figure.turn.hurried


MELEE = replace(
    scuffle.SCUFFLE,
    key="melee",
    title="Melee",
    turn=Turn,
    moves=(scuffle.Roll, scuffle.Defend, Attack, Hurry, Cheer),
    switches=(scuffle.REROLL, DECLARE),
    combat=replace(
        scuffle.SCUFFLE.combat,
        initiative=lambda figure: [figure.trait("speed"), *figure.modifiers("initiative")],
        offers=offers,
        passes=passes,
        note=lambda figure: "hurrying" * figure.turn.hurried,
        effect_targets=("rolls", "initiative"),
    ),
)


def order(seen):
    """The names on a tracker, top to bottom."""
    return re.findall(r"^(?:▶ )?−?\d+ (.+?): ", seen.text, re.MULTILINE)


async def titles(person, count):
    """Pass the turn so many times, and say whose it was."""
    return [(await person("init next")).title.removesuffix("'s turn") for _ in range(count)]
