"""What Defense comes to against one attack, and when there is none."""

from collections.abc import Collection

from bot.rules.dnd import character
from bot.rules.dnd.benefits import Feature
from bot.rules.dnd.character import DndFigure, granted_by, score
from bot.rules.dnd.conditions import Tag
from bot.rules.dnd.facts import Denial
from bot.rules.terms import Term, nonzero, total

WILLPOWER_DEFENSE = 2
_SKILLED_DODGES = {Feature.BRAWLING_DODGE: "brawl", Feature.WEAPONRY_DODGE: "weaponry"}


def defense(figure: DndFigure, circumstances: Collection[str] = ()) -> list[Term]:
    """Against the next attack that Defense counts against."""
    terms, met = character.defense_terms(figure, circumstances), figure.turn.attacks_met
    terms += nonzero(figure.term("at least 0", max(0, -total(terms))))
    if figure.turn.dodging or figure.state.dodging:
        skills = (skill for feature, skill in _SKILLED_DODGES.items() if granted_by(figure, feature))
        terms.append(figure.term("dodging", max([total(terms), *(score(figure, each) for each in skills)])))
        if granted_by(figure, Feature.TIRELESS_DODGE):
            met = max(0, met - score(figure, "weaponry"))
    terms += nonzero(figure.term("earlier attacks", -min(met, total(terms))))
    return terms + nonzero(figure.term("Willpower for Defense", WILLPOWER_DEFENSE * figure.state.defending))


def denial(figure: DndFigure) -> Denial | None:
    """Why it is denied its Defense, if it is."""
    if figure.has(Tag.SURPRISED):
        return "surprised"
    if character.is_down(figure) or figure.has(Tag.HELPLESS):
        return "helpless"
    return "all-out" if figure.turn.all_out else "reckless" if figure.turn.reckless else None
