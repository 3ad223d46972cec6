"""The D&D crossover: classes, armour and magic on new World of Darkness dice."""

from bot.rules.dnd import gear, sheet
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.book import read_book
from bot.rules.dnd.character import DndFigure, State, Turn
from bot.rules.dnd.combat import COMBAT_RULES
from bot.rules.dnd.experience import ADVANCEMENT_RULES
from bot.rules.dnd.health import HEALTH_RULES
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.rage import RageAtHit
from bot.rules.dnd.roll import Roll
from bot.rules.dnd.switches import SWITCHES
from bot.rules.dnd.things import THING_RULES, UseDndThing
from bot.rules.dnd.use import Use
from bot.rules.dnd.wording.sheet import sections
from bot.rules.dnd.working import DndWorking
from bot.rules.game import Game, SheetRules

GAME = Game[DndFigure](
    key="dnd",
    title="D&D crossover",
    book=read_book,
    state=State,
    turn=Turn,
    moves=(Roll, Attack, Cast, Use, RageAtHit, UseDndThing),
    sheets=SheetRules(
        sections=sections,
        make_item=gear.make_item,
        gear_names=gear.gear_names,
        describe_item=gear.describe_item,
        resources=sheet.resources,
        settle=sheet.settle,
    ),
    combat=COMBAT_RULES,
    health=HEALTH_RULES,
    advancement=ADVANCEMENT_RULES,
    switches=SWITCHES,
    things=THING_RULES,
    working=DndWorking,
)
