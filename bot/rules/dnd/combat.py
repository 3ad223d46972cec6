"""Initiative, and what a turn offers."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from bot.errors import RefusalError
from bot.rules.common.willpower import can_spend_willpower
from bot.rules.dnd import actions, character, innate, manoeuvres, moving, spells
from bot.rules.dnd.attack import Attack
from bot.rules.dnd.benefits import To, When, with_specialty
from bot.rules.dnd.character import DndFigure
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.detection import SENSES
from bot.rules.dnd.features import features_of
from bot.rules.dnd.gear import choose_weapon
from bot.rules.dnd.magic import Cast
from bot.rules.dnd.powers import Manoeuvre
from bot.rules.dnd.rage import can_rage
from bot.rules.dnd.swing import CLOSE_COMBAT
from bot.rules.dnd.switches import REROLL_INITIATIVE
from bot.rules.dnd.use import Use
from bot.rules.game import MAIN_PASS, CombatRules
from bot.rules.modifiers import COMBAT_TARGETS
from bot.rules.movement import MovementRules
from bot.rules.moves import Offer
from bot.rules.terms import total

_MOST_OFFERS = 8
_MOST_SPECIALTIES = 2
_WIZARDS_STAPLE = "Magic Missile"
_DELAYED_PASS = MAIN_PASS + 1


def _is_ready(figure: DndFigure) -> bool:
    """One who delays is offered nothing until its later turn, so that this one can pass."""
    return actions.is_alert(figure) and not (figure.turn.delayed and figure.turn_pass == MAIN_PASS)


def offers(figure: DndFigure) -> Iterator[Offer]:
    return islice(_offers(figure) if _is_ready(figure) else (), _MOST_OFFERS)


def _offers(figure: DndFigure) -> Iterator[Offer]:
    state, turn, stats = figure.state, figure.turn, choose_weapon(figure, None).stats
    held, close = figure.has(Tag.GRAPPLED), stats.skill in CLOSE_COMBAT
    unloaded = bool(stats.reload and figure.has(Tag.UNLOADED))
    hindered = unloaded or figure.has(Tag.PINNED) or (held and not close)
    can_attack = not (turn.acted or hindered) and (stats.skill == "weaponry" or not state.raging)
    can_spend, free = can_spend_willpower(figure), not (turn.acted or state.raging)
    specialties = _specialties(figure, stats.skill) if can_attack else []
    if can_attack:
        yield from _attacks(figure, specialties)
    if free and held:
        yield Offer("Break free", Attack(manoeuvre="Break free"), True)
    if free and unloaded:
        yield Offer("Reload", Use(feature="reload"))
    yield from _ready_spell(figure)
    yield from _features(figure, can_spend=can_spend)
    if free and not held:
        yield Offer("Dodge", Use(feature="dodge"))
    if can_attack and close and not held:
        yield _with_specialty("All-out attack", Attack(all_out=True), specialties)
    if can_attack and can_spend:
        yield _with_specialty("Attack with Willpower", Attack(willpower="dice"), specialties)
    if can_spend and not (state.defending or turn.unguarded):
        yield Offer("Defend", Use(feature="defend"))


def _specialties(figure: DndFigure, skill: str) -> list[str]:
    """Those that add the most damage first."""

    def damage(name: str) -> int:
        circumstances = {When.ATTACK, When.SPECIALTY, skill, with_specialty(f"{skill}.{name}")}
        return total(character.benefits(figure, To.DAMAGE, circumstances))

    return sorted(figure.sheet.specialties.get(skill, []), key=damage, reverse=True)[:_MOST_SPECIALTIES]


def _with_specialty(label: str, attack: Attack, specialties: list[str]) -> Offer:
    """The first release posted these buttons without one."""
    best = attack.model_copy(update={"specialty": next(iter(specialties), None)})
    return Offer(label, best, True, formerly=attack)


def _attacks(figure: DndFigure, specialties: list[str]) -> list[Offer]:
    plain = Offer("Attack", Attack(), True)
    special = [Offer(f"Attack ({name})", Attack(specialty=name), True) for name in specialties]
    # An NPC's turn shows one attack in public, and it is the first of these.
    return [*special, plain] if figure.npc else [plain, *special]


def _features(figure: DndFigure, *, can_spend: bool) -> list[Offer]:
    state, free = figure.state, not figure.turn.acted
    usable: dict[str, bool] = {
        "rage": can_rage(figure),
        "calm": state.raging and free,
        "refresh": not state.refreshed and state.willpower < character.willpower(figure),
        "heal": can_spend and free and not state.raging,
        "lend": can_spend and not state.raging,
        **dict.fromkeys(SENSES, not state.raging),
    }
    return [
        Offer(name.capitalize(), Use(feature=name), needs_target=name in ("heal", "lend"))
        for name in features_of(figure)
        if usable.get(name)
    ]


def _ready_spell(figure: DndFigure) -> list[Offer]:
    """A themed caster's theme, or else the last spell cast at someone, or else a stock one."""
    ready = _casts(figure, _at_hand(figure)[:1]) if _can_cast(figure) else ()
    return [offer._replace(label=f"Cast {offer.label}") for offer in ready]


def _powers(figure: DndFigure) -> Iterator[Offer]:
    for power in innate.powers(figure) if _is_ready(figure) and not figure.turn.acted else ():
        if innate.is_ready(figure, power):
            label = " · ".join(filter(None, (power.name, power.about)))
            yield Offer(label, Cast(spell=power.name), power.aim != "self")


def _at_hand(figure: DndFigure) -> list[str]:
    theme = spells.theme_spell(figure)
    return [theme.name] if theme else figure.state.attack_spells or [_WIZARDS_STAPLE]


def casts(figure: DndFigure) -> Iterator[Offer]:
    """Its powers and its own spells first, then the rest of its list."""
    yield from _powers(figure)
    own = [*_at_hand(figure), *figure.state.attack_spells]
    # What one of its own does without a target isn't kept, so that one is only narrated.
    locked = (name for name in figure.state.spells if figure.book.spells.get(name))
    if _can_cast(figure):
        yield from _casts(figure, [*own, *locked], described=True)
        narrated = (name for name in figure.state.spells if not (name in own or figure.book.spells.get(name)))
        yield from (Offer(name, Cast(spell=name)) for name in narrated)
        yield from _casts(figure, sorted(spell.name for spell in spells.own_list(figure)), described=True)


def _can_cast(figure: DndFigure) -> bool:
    hindered = figure.turn.acted or figure.state.raging or figure.has(Tag.SILENCED) or figure.has(Tag.PINNED)
    return not hindered and _is_ready(figure) and character.magic_kind(figure) is not None


def _casts(figure: DndFigure, names: list[str], *, described: bool = False) -> Iterator[Offer]:
    for name in names:
        cast = Cast(spell=name)
        spell = cast.resolved(figure, aimed=True)
        locks = spells.needs_slot(figure, spell.name)
        if not locks or spells.free_slots(figure):
            about = f" · {spell.about}" if described and spell.about else ""
            yield Offer(f"{name}{' (locks a slot)' * locks}{about}", cast, spell.aim != "self")


def manoeuvre_offers(figure: DndFigure, wanted: Collection[str] = ()) -> Iterator[Offer]:
    """None once it has acted, not even those that are free, so that its turn can pass."""
    state = figure.state
    if figure.turn.acted or not _is_ready(figure):
        return
    own, listed = manoeuvres.born_with(figure), list(figure.book.manoeuvres.among(wanted))
    yield from _usable(figure, (each for each in own if not wanted or each in listed))
    if figure.turn_pass == MAIN_PASS:
        yield Offer("Delay · Act later this round", Use(feature="delay"))
    if not state.raging:
        if figure.has(Tag.UNLOADED):
            yield Offer("Reload", Use(feature="reload"))
        if "inspire" in features_of(figure) and not state.inspired:
            yield Offer("Inspire · Allies regain a point of Willpower", Use(feature="inspire"), True)
    yield from _usable(figure, manoeuvres.learned(figure, listed))


def _usable(figure: DndFigure, known: Iterable[Manoeuvre]) -> Iterator[Offer]:
    for manoeuvre in (each for each in known if not (each.mapless and figure.spot)):
        with suppress(RefusalError):
            yield _offer(figure, manoeuvre)


def _offer(figure: DndFigure, manoeuvre: Manoeuvre) -> Offer:
    """Refuses one that it couldn't use on anyone."""
    label = " · ".join(filter(None, (manoeuvre.name, manoeuvre.about)))
    if manoeuvre.action != "attack":
        manoeuvres.require_usable(figure, manoeuvre)
        return Offer(label, Use(feature=manoeuvre.name))
    swing = Attack(manoeuvre=manoeuvre.name).swing(figure, None)
    swing.check(None)
    if manoeuvre.costs_willpower and not can_spend_willpower(figure):
        raise RefusalError("It takes a point of Willpower.")
    if swing.weapon.stats.reload and figure.has(Tag.UNLOADED):
        raise RefusalError("It isn't loaded.")
    specialty = None if manoeuvre.weapon else next(iter(_specialties(figure, swing.skill)), None)
    return Offer(label, Attack(manoeuvre=manoeuvre.name, specialty=specialty), True)


def passes(figure: DndFigure) -> list[int]:
    if figure.has(Tag.INCAPACITATED):
        return []
    return [MAIN_PASS, _DELAYED_PASS] if figure.turn.delayed and not figure.turn.acted else [MAIN_PASS]


def stances(figure: DndFigure) -> list[str]:
    holds = {
        "raging": figure.state.raging and not figure.npc,
        "dodging": figure.turn.dodging,
        "all-out": figure.turn.all_out,
        "no Defense": figure.turn.reckless,
        "delaying": figure.turn.delayed and not figure.turn.acted,
        "defending": figure.state.defending,
    }
    return [word for word, true in holds.items() if true]


def _rise(figure: DndFigure) -> Use | None:
    return Use(feature="Stand up") if figure.has(Tag.PRONE) else None


COMBAT_RULES = CombatRules[DndFigure](
    initiative=character.initiative,
    initiative_die=10,
    rerolls=lambda house: house[REROLL_INITIATIVE],
    offers=offers,
    passes=passes,
    note=lambda figure: ", ".join(stances(figure)),
    effect_targets=COMBAT_TARGETS,
    round_seconds=3,
    casts=casts,
    manoeuvres=manoeuvre_offers,
    movement=MovementRules(
        moving.pace,
        moving.run,
        marks=stances,
        rise=_rise,
        rises_to_run=True,
        leave=moving.leave,
        hex_size=character.HEX_YARDS,
    ),
)
