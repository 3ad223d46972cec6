"""The one card of a called, opposed or extended roll."""

from collections.abc import Iterator

from bot.play.records.contests import Contest, ContestRoll
from bot.play.replies import Button, Call, Menu, Reply
from bot.rules.cards import Card, Tone
from bot.rules.terms import number
from bot.text import counted, listed
from bot.words.markup import bold, spare

ROLL, ROLL_FOR, CLOSE = "contest-roll", "contest-for", "contest-close"
OPEN, REVEAL = "contest-open", "contest-reveal"

_ROLLS_IN_FULL = 5
_MOST_AWAITED_NAMED = 6


def shown(contest: Contest, *, closed: bool = False) -> Reply:
    over = closed or contest.settled
    title, tone = _HEADLINES[contest.form](contest, over)
    lines = [f"“{contest.comment}”"] if contest.comment else []
    for index, attempt in enumerate(contest.attempts, 1):
        who = f"Roll {index}" if contest.form == "extended" else attempt.name
        outcome, details = ("rolled in secret", []) if contest.secret else (attempt.outcome, attempt.lines)
        lines += [f"{bold(who)}: {outcome}", *map(spare, details)]
    if names := list(contest.awaited.values()):
        names[_MOST_AWAITED_NAMED:] = ["others"] * (len(names) > _MOST_AWAITED_NAMED)
        lines.append(f"{'No roll from' if over else 'Waiting for'} {listed(names)}")
    if contest.form == "extended" and not over:
        lines.append(f"{counted(contest.most_rolls - len(contest.attempts), 'roll')} left")
    card = Card(title, contest.subject, lines, tone=tone)
    return Reply(card, controls=[] if closed else list(_controls(contest)), offers_undo=False)


def results(contest: Contest) -> Card:
    """With nothing kept secret."""
    return shown(contest.model_copy(update={"secret": False})).card


def _controls(contest: Contest) -> Iterator[Button | Menu]:
    this = (contest.id,)
    if not contest.settled:
        yield Button("Roll", Call(ROLL, (*this, contest.version)), "primary")
    if contest.secret:
        yield from (Button("Open", Call(OPEN, this)), Button("Reveal", Call(REVEAL, this)))
    if not contest.settled:
        yield Button("Close", Call(CLOSE, this))
        if contest.form == "call" and contest.awaited:
            awaited = [(name, key) for key, name in contest.awaited.items()]
            yield Menu("Roll for another", Call(ROLL_FOR, this), awaited[: contest.most_rolls])


def make_room(attempts: list[ContestRoll]) -> None:
    """The latest attempts keep their dice and arithmetic; earlier ones come down to their outcome."""
    for attempt in attempts[:-_ROLLS_IN_FULL]:
        attempt.lines = []


def _call(contest: Contest, over: bool) -> tuple[str, Tone]:
    rolled = f"{len(contest.attempts)} rolled"
    return f"Closed: {rolled}" if over else rolled if contest.attempts else "Everyone, roll", Tone.PLAIN


def _opposed(contest: Contest, over: bool) -> tuple[str, Tone]:
    if not contest.settled:
        return "Called off" if over else "Opposed roll", Tone.PLAIN
    loser, winner = sorted(contest.attempts, key=lambda each: (each.result.passed, each.result.margin))
    if not winner.result.passed:
        return "Both fail", Tone.BAD
    if not loser.result.passed:
        return f"{winner.name} wins", Tone.GOOD
    lead = winner.result.margin - loser.result.margin
    return (f"{winner.name} wins by {lead}", Tone.GOOD) if lead else ("Tie", Tone.PLAIN)


def _extended(contest: Contest, over: bool) -> tuple[str, Tone]:
    tally = f"{number(contest.progress)} of {contest.total}"
    if contest.botched:
        return f"Botch at {tally}", Tone.DIRE
    if contest.progress >= contest.total:
        return f"Done in {counted(len(contest.attempts), 'roll')}: {tally}", Tone.GOOD
    if over:
        return f"{'Out of rolls' if contest.settled else 'Given up'} at {tally}", Tone.BAD
    return tally, Tone.PLAIN


_HEADLINES = {"call": _call, "opposed": _opposed, "extended": _extended}
