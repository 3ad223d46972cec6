"""Death Quaker's World of Darkness."""

from bot.rules.game import Game, SheetRules
from bot.rules.wod.actions import Act, Split
from bot.rules.wod.attack import Attack
from bot.rules.wod.book import read_book
from bot.rules.wod.character import State, Turn, WodFigure
from bot.rules.wod.combat import COMBAT_RULES
from bot.rules.wod.dodge import ChooseDodge, Defend
from bot.rules.wod.experience import ADVANCEMENT_RULES
from bot.rules.wod.gear import describe_item, gear_names, make_item
from bot.rules.wod.health import HEALTH_RULES
from bot.rules.wod.magic import Cast
from bot.rules.wod.orders import GiveOrders
from bot.rules.wod.paradox import Backlash
from bot.rules.wod.pools import resources
from bot.rules.wod.resisting import WodWorking
from bot.rules.wod.roll import Roll
from bot.rules.wod.sheet import settle
from bot.rules.wod.switches import SWITCHES
from bot.rules.wod.things import THING_RULES, UseWodThing
from bot.rules.wod.using import Use
from bot.rules.wod.wording.sheet import sections

GAME = Game[WodFigure](
    key="wod",
    title="World of Darkness",
    book=read_book,
    state=State,
    turn=Turn,
    moves=(Roll, Attack, Defend, ChooseDodge, Split, Act, Cast, Backlash, GiveOrders, Use, UseWodThing),
    working=WodWorking,
    sheets=SheetRules(sections, make_item, gear_names, describe_item, resources, settle),
    combat=COMBAT_RULES,
    health=HEALTH_RULES,
    advancement=ADVANCEMENT_RULES,
    switches=SWITCHES,
    things=THING_RULES,
    opposed_casts=True,
)
