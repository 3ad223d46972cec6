"""What the controls on a contest's card do. Each edits that card in place."""

from bot.errors import RefusalError
from bot.play import finding
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.contests import Contest
from bot.play.replies import Reply, private
from bot.play.rolling import contest_cards, contests, move_options
from bot.play.scene import Scene
from bot.words.markup import person


async def roll(scene: Scene, contest_id: str, version: str) -> Reply:
    contest = await _still_open(scene, contest_id)
    if contest.form == "extended" and contest.version != int(version):
        raise RefusalError("That roll has already been made. Press Roll on the latest card for the next.")
    if contest.form == "call":
        return _answer(scene, contest, _own_character(scene, contest))
    if contest.roller:
        return _answer(scene, contest, await _character(scene, contest.roller))
    if contest.opener != scene.caller.user:
        raise RefusalError(f"That is for {person(contest.opener)} to roll.")
    return _answer(scene, contest, None)


async def roll_for(scene: Scene, contest_id: str, sheet: str) -> Reply:
    """A GM answers a call for someone who is away, or a player for a second character."""
    return _answer(scene, await _still_open(scene, contest_id), await _character(scene, sheet))


async def open_results(scene: Scene, contest_id: str) -> Reply:
    return private(contest_cards.results(await _presided_over(scene, contest_id)))


async def reveal(scene: Scene, contest_id: str) -> Reply:
    contest = await _presided_over(scene, contest_id)
    contest.secret = False
    return _in_place(contests.kept(scene, contest))


async def close(scene: Scene, contest_id: str) -> Reply:
    contest = await _still_open(scene, contest_id)
    roller = await scene.work.get(Character, contest.roller) if contest.roller else None
    if not (_presides(scene, contest) or (roller and scene.rights.answers_for(roller))):
        raise RefusalError("Only a GM, or someone in this contest, can close it.")
    scene.work.delete(contest)
    if contest.secret:
        scene.announcements.append(private(contest_cards.results(contest)))
    reply = contest_cards.shown(contest, closed=True)
    reply.card.lines.append(f"Closed by {person(scene.caller.user)}")
    return _in_place(reply)


def _answer(scene: Scene, contest: Contest, roller: AnyCharacter | None) -> Reply:
    by = roller.id if roller else str(scene.caller.user)
    if contest.form == "call" and (made := next((each for each in contest.attempts if each.by == by), None)):
        raise RefusalError(f"{made.name} has already rolled.")
    if contest.settled:
        raise RefusalError(f"A contest holds at most {contest.most_rolls} rolls, and this one is full.")
    contest.version = scene.caller.request
    move = move_options.restore(scene.games[contest.game] if contest.game else None, contest.move)
    contests.attempt(scene, contest, move, roller)
    return _in_place(contests.kept(scene, contest))


def _own_character(scene: Scene, contest: Contest) -> AnyCharacter | None:
    if any(each.by == str(scene.caller.user) for each in contest.attempts):
        # They rolled without a sheet. Making one since earns no second try.
        return None
    own = finding.default_character(scene, contest.game)
    if own.npc if own else any(not row.public for row in finding.own_rows(scene)):
        # A stray tap must not bring a GM's villain on stage.
        raise RefusalError("Roll is for player characters. To answer for someone who is away, use the menu.")
    return own


async def _character(scene: Scene, sheet: str) -> AnyCharacter:
    roller = await scene.work.get(Character, sheet)
    if roller is None:
        raise RefusalError("That can't be rolled: its sheet has been deleted.")
    if not scene.rights.answers_for(roller):
        raise RefusalError(f"That is for {scene.figure(roller)}'s player, or a GM, to roll.")
    return roller


async def _still_open(scene: Scene, contest_id: str) -> Contest:
    contest = await scene.work.get(Contest, contest_id)
    if contest is None:
        raise RefusalError("That contest is over, or was called off.")
    return contest


async def _presided_over(scene: Scene, contest_id: str) -> Contest:
    contest = await _still_open(scene, contest_id)
    if not _presides(scene, contest):
        raise RefusalError("Only a GM, or whoever called for this roll, can open or reveal it.")
    return contest


def _presides(scene: Scene, contest: Contest) -> bool:
    return scene.rights.gm or contest.opener == scene.caller.user


def _in_place(reply: Reply) -> Reply:
    reply.in_place = True
    return reply
