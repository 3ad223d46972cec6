"""For notation that we don't read, the nearest form that we do."""

import re

EXAMPLES = "Dice look like 2d6+3, 4d6kh3, 3d6! or 6d10>=7."

_NEAREST = {
    r"\bdis(adv(antage)?)?\b": "For disadvantage, keep the lower of two dice: 2d20kl1.",
    r"\badv(antage)?\b": "For advantage, keep the higher of two dice: 2d20kh1.",
    r"\b(keep|drop) (the )?(\d|low|high|best|worst)": "4d6kh3 keeps the best 3; 4d6d1 drops the lowest.",
    r"\d ?(ir|rr) ?[\d<>=]|\bre-?roll (\d|ones)": "Dice are rolled again once at most, as in 4d6r1.",
    r"!!|![po]\b|\d ?xo? ?($|[<>=]|\d* ?(cs|[<>]))|\bexplod(e|es|ing)\b|\d[ -]?again\b": (
        "Dice explode with ! or e, as in 3d6! or 5d10e9>=8."
    ),
    r"\bno[ -]?(10|ten|again)": "Plain dice explode only with ! or e, so leave that out: 5d10>=8.",
    r"@ ?\d|\b(diff(iculty)?|tn) ?\d": "To count successes, type 5d10>=6, or the pool 5@6 in a game.",
    r"\b(rote|wp)\b": "That belongs to a game's pool, which is a plain number: 6 rote, 6+wp.",
    r"\ddf\b(?! ?[\d<>=])": "Four Fate dice are 4d3-8.",
    r"\b(plus|minus|times) \d": "Use + - * and /, as in 2d6+3.",
    r"\d \d+d\d": "Join dice with +, or part separate rolls with a semicolon.",
    r"^[a-z]{3,} \d*d\d": "Put all the dice and numbers first, then any label: 1d20+5 attack.",
}


def nearest_form(text: str) -> str | None:
    return next((advice for sign, advice in _NEAREST.items() if re.search(sign, text, re.IGNORECASE)), None)
