"""`/contest`: a roll that the GM calls for, an opposed roll, and an extended one. None uses an action."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from bot import limits
from bot.dice.expressions import has_dice
from bot.errors import RefusalError
from bot.play import finding, moves, visibility
from bot.play.records.characters import AnyCharacter
from bot.play.records.contests import Contest, ContestRoll
from bot.play.replies import Reply
from bot.play.rolling import contest_cards, move_options, reading, rehearsal
from bot.play.rolling.dice_move import Dice
from bot.play.scene import Scene
from bot.rules.game import AnyGame
from bot.rules.moves import Move, Role
from bot.text import checked, fold, quoted
from bot.words.markup import person
from bot.words.telling import tell

MOST_ROLLS = 20


@dataclass(frozen=True)
class RollRequest:
    """A roll as the command's options give it."""

    roll: str
    options: str | None = None
    comment: str | None = None
    modifier: int | None = None
    needed: int | None = None
    difficulty: int | None = None

    def move(
        self, scene: Scene, game: AnyGame | None, actor: AnyCharacter | None, *, casts: bool = False
    ) -> Move[Any]:
        text, _ = moves.split_comment(self.roll, None)
        given = {"modifier": self.modifier or None, "needed": self.needed, "difficulty": self.difficulty}
        if saved := reading.macro(scene, actor, text):
            if saved.role is not Role.ROLL and not (casts and saved.role is Role.CAST):
                raise RefusalError(f"The macro {quoted(text)} isn't a plain roll, which a contest needs.")
            return move_options.adjusted(saved, self.options, **given)
        first, _, rest = text.strip().partition(" ")
        if casts and game and (cast := game.move_for(Role.CAST)) and fold(first) == cast.name:
            return move_options.build(cast, rest, self.options, **given)
        kind = Dice if has_dice(text) else reading.required(scene, game, text).roll
        return move_options.build(kind, text, self.options, **given)


async def call(scene: Scene, request: RollRequest, game: str | None, *, secret: bool) -> Reply:
    scene.require_server()
    if not scene.rights.runs_fight:
        scene.rights.require_gm("call for a roll")
    party = [member for member in await finding.party(scene) if not member.master]
    played = {member.game for member in party}
    key = (
        scene.find_game(game).key
        if game
        else scene.local_game or (played.pop() if len(played) == 1 else None)
    )
    rules = scene.games[key] if key else None
    party = [member for member in party if key in (None, member.game)]
    move = request.move(scene, rules, None)
    _require_rollable(scene, rules, move, [None, *party])
    contest = _open(scene, "call", rules, move, request, f"The GM calls for {move_options.described(move)}")
    contest.awaited, contest.secret = {member.id: member.name for member in party}, secret
    reply = contest_cards.shown(scene.work.put(contest))
    reply.pings = sorted({member.owner for member in party} - {scene.caller.user})
    return reply


async def opposed(
    scene: Scene, request: RollRequest, target: str, against: str | None, character: str | None
) -> Reply:
    other = await finding.find(scene, target)
    actor, game = await finding.own(scene, character, other.game, on_stage=True), scene.games[other.game]
    if other is actor:
        raise RefusalError(f"{actor.name} can't oppose itself. Name the other side in the target option.")
    _require_in_the_open(other)
    move = request.move(scene, game, actor, casts=game.opposed_casts)
    readable = other if visibility.readable_by_caller(scene, other) else None
    try:
        answer = RollRequest(against or request.roll, difficulty=request.difficulty).move(
            scene, game, readable, casts=game.opposed_casts
        )
        # Nobody can stand in for a caster whose sheet is unknown.
        if readable or answer.role is not Role.CAST:
            _require_rollable(scene, game, answer, [readable])
    except RefusalError as error:
        raise RefusalError(f"For {other.name}'s roll, which goes in the against option: {error}") from None
    own, theirs = map(move_options.described, (move, answer))
    contest = _open(
        scene, "opposed", game, answer, request, f"{actor.name} ({own}) against {other.name} ({theirs})"
    )
    contest.most_rolls, contest.roller, contest.awaited = 2, other.id, {other.id: other.name}
    attempt(scene, contest, move, actor)
    if scene.rights.controls(other):
        attempt(scene, contest, answer, other)
    reply = kept(scene, contest)
    reply.pings = [] if contest.settled else [other.owner]
    return reply


async def extended(
    scene: Scene,
    request: RollRequest,
    total: int,
    attempts: int,
    character: str | None,
    game_named: str | None,
) -> Reply:
    scene.require_server()
    game, actor = await reading.game_and_actor(scene, character, game_named)
    move = request.move(scene, game, actor)
    subject = f"{actor.name + ' works at' if actor else 'Extended roll:'} {move_options.described(move)}"
    contest = _open(scene, "extended", game, move, request, subject)
    contest.total, contest.most_rolls, contest.roller = total, attempts, actor.id if actor else None
    attempt(scene, contest, move, actor)
    return kept(scene, contest)


def _open(
    scene: Scene,
    form: Literal["call", "opposed", "extended"],
    game: AnyGame | None,
    move: Move[Any],
    request: RollRequest,
    subject: str,
) -> Contest:
    _, comment = moves.split_comment(request.roll, request.comment)
    return Contest(
        id=scene.new_id(),
        version=scene.caller.request,
        at=scene.caller.at,
        opener=scene.caller.user,
        form=form,
        game=game.key if game else None,
        move=move.saved(),
        subject=subject,
        comment=checked(comment or "", "A comment", limits.COMMENT),
        most_rolls=MOST_ROLLS,
    )


def kept(scene: Scene, contest: Contest) -> Reply:
    """A contest is stored only while it has a button."""
    scene.work.put(contest)
    if contest.settled and not contest.secret:
        scene.work.delete(contest)
    return contest_cards.shown(contest)


def attempt(scene: Scene, contest: Contest, move: Move[Any], roller: AnyCharacter | None) -> None:
    if roller:
        _require_in_the_open(roller)
    if isinstance(move, Dice):
        card = tell([move.roll(scene.roll_die, None)])
    else:
        game = scene.games[contest.game or ""]
        table = moves.set_table(scene, game, roller)
        table.maybe_actor = rehearsal.off_turn(game, table.actor) if roller else None
        table.round, table.actors_turn, table.contested = 0, False, contest.form != "call"
        card = tell(table.play(move))
    if card.result is None:
        raise RefusalError("That roll has no outcome that a contest could count.")
    by, name = (roller.id, roller.name) if roller else (str(scene.caller.user), person(scene.caller.user))
    contest.attempts.append(
        ContestRoll(by=by, name=name, outcome=card.title, lines=card.lines, result=card.result)
    )
    contest.awaited.pop(by, None)
    contest_cards.make_room(contest.attempts)


def _require_in_the_open(character: AnyCharacter) -> None:
    if character.hidden:
        raise RefusalError(f"{character.name} is hidden, and a contest is public. Reveal it with /init set.")


def _require_rollable(
    scene: Scene, game: AnyGame | None, move: Move[Any], sheets: list[AnyCharacter | None]
) -> None:
    """Catch a misspelling now, not when a button is pressed. None stands for a sheet that is unknown."""
    if isinstance(move, Dice):
        move.roll(lambda _: 1, None)
    elif game:
        figures = (scene.figure(each) if each else rehearsal.all_rounder(scene, game) for each in sheets)
        objections = map(partial(rehearsal.objection, scene, game, move), figures)
        if (first := next(objections)) and all(objections):
            raise first
