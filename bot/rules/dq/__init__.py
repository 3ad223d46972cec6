"""DragonQuest, with the '06 house rules."""

from bot.rules.dq import gear
from bot.rules.dq.act import Act
from bot.rules.dq.attack import Attack
from bot.rules.dq.bodies import embody
from bot.rules.dq.book import read_book
from bot.rules.dq.character import DqFigure
from bot.rules.dq.combat import COMBAT_RULES
from bot.rules.dq.creation import RollPoints
from bot.rules.dq.cures import Treat
from bot.rules.dq.experience import ADVANCEMENT_RULES
from bot.rules.dq.health import HEALTH_RULES
from bot.rules.dq.items import DestroyItem, GiveItem, ListItems, LoseItem, UseItem
from bot.rules.dq.magic import Cast
from bot.rules.dq.rituals import Invest, Meditate, Store
from bot.rules.dq.roll import Roll
from bot.rules.dq.sheet import resources, settle
from bot.rules.dq.sorcery import Sorcery
from bot.rules.dq.stance import Ready, TakeStance
from bot.rules.dq.state import State, Turn
from bot.rules.dq.switches import SWITCHES
from bot.rules.dq.things import THING_RULES, UseDqThing
from bot.rules.dq.wording.sheet import sections
from bot.rules.game import Game, SheetRules

GAME = Game[DqFigure](
    key="dq",
    title="DragonQuest",
    book=read_book,
    state=State,
    turn=Turn,
    moves=(
        *(Roll, Attack, Cast, TakeStance, Ready, RollPoints, Act, Treat),
        *(Meditate, Invest, Store, UseItem, GiveItem, LoseItem, DestroyItem, ListItems, UseDqThing),
    ),
    sheets=SheetRules[DqFigure](
        sections=sections,
        make_item=gear.make_item,
        gear_names=gear.gear_names,
        describe_item=gear.describe_item,
        resources=resources,
        settle=settle,
        embody=embody,
    ),
    combat=COMBAT_RULES,
    health=HEALTH_RULES,
    advancement=ADVANCEMENT_RULES,
    switches=SWITCHES,
    things=THING_RULES,
    working=Sorcery,
)
