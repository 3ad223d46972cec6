"""Making a sheet from an entry of the bestiary."""

from bot.dice.source import RollDie
from bot.rules.common import gear
from bot.rules.creatures import CREATURE, Creature
from bot.rules.editing import blank_sheet, editing, set_traits
from bot.rules.figure import AnyFigure, Figure
from bot.rules.game import AnyGame
from bot.rules.names import Named, ambiguous, unknown
from bot.rules.powers.tables import Power
from bot.rules.secrets import revealed
from bot.rules.sheet import Entry
from bot.rules.switches import HouseRules
from bot.text import fold


def find_creature(game: AnyGame, typed: str) -> Creature:
    """A later word of its name will do: `thug` is the Street thug."""
    creatures = game.book.creatures
    if found := creatures.match(typed):
        return found
    wanted = fold(typed)
    near = [each for each in creatures if wanted in map(fold, each.name.split())]
    if len(near) > 1:
        raise ambiguous(typed, (each.name for each in near))
    return near[0] if near else creatures.find(typed, f"{game.title} creature", "/bestiary lists them.")


def check_tactic(game: AnyGame, creature: Creature, figure: AnyFigure) -> None:
    """A misspelt name would be passed over in every fight, and nobody would hear of it."""
    combat = game.combat
    offers = (*combat.offers(figure), *combat.manoeuvres(figure), *combat.casts(figure))
    own = (each for _, field in creature if isinstance(field, tuple) for each in field)
    # Not all that it can use is on offer at the start of a fight, so any power counts.
    entries = (each for table in game.book.tables.values() for each in table.root)
    known = [
        *(each.name for each in own if isinstance(each, Named)),
        *(each.name for each in entries if isinstance(each, Power)),
        *(item.label for item in figure.sheet.gear),
        *(revealed(offer.label) for offer in offers),
        *(each for offer in offers for each in vars(offer.move).values() if isinstance(each, str)),
        *(move.name for move in game.moves),
    ]
    for name in creature.tactic.uses:
        if fold(name) not in map(fold, known):
            raise unknown(name, "weapon or power for its tactic", known)


def spawn(game: AnyGame, creature: Creature, house: HouseRules, roll_die: RollDie | None = None) -> AnyFigure:
    """An NPC. With `roll_die`, whatever varies among its kind is rolled; without, it is a typical one."""
    sheet = blank_sheet(game, creature.name, average=True)
    figure: AnyFigure = Figure(sheet, game.turn(), game.book, house, npc=True)
    with editing(game, figure, new=True):
        sheet.entries.append(Entry(category=CREATURE, name=creature.name))
        set_traits(figure, creature.traits)
        items = [game.sheets.make_item(figure, each.item, each.stats) for each in creature.gear]
        sheet.gear += items
        for item in reversed(items):
            gear.equip(sheet, item)
        game.sheets.embody(figure, creature, roll_die)
    working = game.working(steps=creature.effects)
    for step in creature.effects:
        effect = working.effect(step, working.reach(figure), lambda _: 1)
        sheet.effects.append(effect.model_copy(update={"secret": True}))
    return figure
