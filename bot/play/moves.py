"""Playing a game's move, and keeping the questions that it leaves waiting."""

from collections.abc import Sequence
from typing import Any

from bot import limits
from bot.play import finding, questions
from bot.play.records.characters import AnyCharacter, Character
from bot.play.replies import Audience, Reply
from bot.play.scene import Scene, StoredRoster
from bot.play.visibility import is_someone_elses
from bot.rules.facts import Fact
from bot.rules.facts.shared import Commented, Reached
from bot.rules.fight.combat import Combat
from bot.rules.fight.state import FightState
from bot.rules.figure import AnyFigure
from bot.rules.game import AnyGame
from bot.rules.hexes import Hex
from bot.rules.moves import Move, Table
from bot.text import checked, plain

_NO_FIGHT = FightState()


def set_table(
    scene: Scene, game: AnyGame, actor: AnyCharacter | None, targets: Sequence[AnyCharacter] = ()
) -> Table[Any]:
    rights = scene.rights

    def may_wound(figure: AnyFigure) -> bool:
        victim = scene.met[figure.id]
        both_fight = actor is not None and rights.fights_here(actor) and rights.fights_here(victim)
        return both_fight or rights.answers_for(victim)

    figure, aimed_at = scene.figure(actor) if actor else None, list(map(scene.figure, targets))
    table = _combat(scene, game).table(figure, aimed_at)
    table.by_gm = rights.referees(actor) if actor else rights.gm
    table.may_wound, table.aim = may_wound, scene.aimed_at
    return table


def _combat(scene: Scene, game: AnyGame) -> Combat:
    """Outside a fight of that game, a move is played in an empty one."""
    if scene.fight and scene.fight.game == game.key:
        return scene.combat(scene.fight)
    return Combat(game, scene.house(game.key), scene.roll_die, _NO_FIGHT, StoredRoster(scene))


async def table_for(
    scene: Scene, game: AnyGame, move: Move[Any], actor: AnyCharacter | None, targets: Sequence[AnyCharacter]
) -> Table[Any]:
    table = set_table(scene, game, actor, targets)
    if involved := list(move.involves(table)):
        await scene.work.fetch(Character, involved)
        found = (scene.work.peek(Character, key) for key in involved)
        table.others = {each.id: scene.figure(each) for each in found if each and each.game == game.key}
    return table


async def targets_of(
    scene: Scene, move: Move[Any], actor: AnyCharacter | None, typed: str | None, game: str | None
) -> list[AnyCharacter]:
    scene.aimed_at = await hex_meant(scene, typed) if actor else None
    if scene.aimed_at:
        return []
    most = max(1, move.targeting(scene.figure(actor)).most) if actor and typed else 1
    return await finding.several(scene, typed, most, game) if typed else []


async def hex_meant(scene: Scene, target: str | None) -> Hex | None:
    """On a map, unless someone has that for a name."""
    place = Hex.named(plain(target)) if target and scene.fight and scene.fight.ground else None
    return place if place and not await finding.look_up(scene, target or "") else None


async def perform(
    scene: Scene,
    game: AnyGame,
    move: Move[Any],
    actor: AnyCharacter | None,
    targets: Sequence[AnyCharacter] = (),
    *,
    comment: str | None = None,
    audience: Audience = "everyone",
    earlier: Sequence[Fact] = (),
) -> Reply:
    """Play a move whose rights are already checked. Its card opens with what came `earlier`."""
    table = await table_for(scene, game, move, actor, targets)
    facts = _combat(scene, game).play(table, move)
    card = scene.tell([*facts, *commented(comment)], earlier)
    audience = "me" if move.is_private else audience
    if audience != "everyone" and any(is_someone_elses(scene, target) for target in targets):
        # The comment was meant to be private, and can stay so.
        scene.aside, card, audience = card, scene.tell(facts, earlier), "everyone"
    one_of_several = any(isinstance(each, Reached) and each.who == table.actor.who for each in earlier)
    return questions.keep(scene, game, table, Reply(card, audience), by_name=one_of_several)


def without_comment(move: Move[Any], comment: str | None) -> tuple[Move[Any], str | None]:
    """Text after `#` in its main option joins the comment."""
    if move.text_option and "#" in (typed := getattr(move, move.text_option) or ""):
        text, comment = split_comment(typed, comment)
        move = move.model_copy(update={move.text_option: text})
    return move, comment


def split_comment(text: str, comment: str | None) -> tuple[str, str | None]:
    roll, _, typed_comment = text.partition("#")
    return roll.strip(), " · ".join(filter(None, (typed_comment.strip(), comment))) or None


def commented(comment: str | None) -> list[Fact]:
    text = checked(comment or "", "A comment", limits.COMMENT)
    return [Commented(None, text)] if text else []
