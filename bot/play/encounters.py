"""`/encounter`: groups of foes, prepared between games. Each is known only to the GM who made it."""

from bot import limits
from bot.errors import RefusalError
from bot.play import finding, visibility
from bot.play.combat import arrivals, fights, maps, namesakes
from bot.play.combat.arrivals import Entrance, Mould
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter, Character
from bot.play.records.encounters import Foes, PreparedEncounter
from bot.play.replies import Button, Call, Reply, private
from bot.play.scene import Scene
from bot.rules.bestiary import find_creature
from bot.rules.cards import Card, abridged
from bot.rules.figure import PARTY, AnyFigure
from bot.rules.game import AnyGame
from bot.rules.ground import Spot
from bot.rules.names import pick, unknown
from bot.text import checked_name, counted, fold

START = "encounter-start"
_LOST = "A lost sheet"


async def own(scene: Scene) -> list[PreparedEncounter]:
    rows = await scene.work.records.owned(PreparedEncounter.kind, scene.caller.user)
    return scene.work.adopt(PreparedEncounter, rows)


async def find(scene: Scene, typed: str) -> PreparedEncounter:
    """With the sheets that it copies read."""
    scene.require_server()
    if not (prepared := await own(scene)):
        raise unknown(typed, "encounter of yours", [], "Prepare one with /encounter add.")
    found = pick(typed, prepared, "encounter of yours", lambda each: each.name)
    await scene.work.fetch(Character, [each.sheet for each in found.foes if each.sheet])
    return found


async def add(
    scene: Scene,
    encounter: str,
    *,
    creature: str | None,
    sheet: str | None,
    name: str | None,
    count: int,
    hidden: bool,
    game: str | None,
) -> Reply:
    scene.require_server()
    scene.rights.require_host("prepare an encounter")
    arrivals.require_one_source(name, creature, sheet)
    title = checked_name(encounter)
    exists = any(fold(each.name) == fold(title) for each in await own(scene))
    prepared = await find(scene, title) if exists else None
    original = await finding.own(scene, sheet, prepared.game if prepared else None) if sheet else None
    if original and original.temporary:
        raise RefusalError(f"{original.name} goes when this fight ends. Copy a kept sheet, or a creature.")
    if prepared is None:
        rules = finding.game_meant(scene, original.game if original else game)
        prepared = await _begin(scene, title, rules)
    rules = scene.games[prepared.game]
    if any(
        key != rules.key for key in (game and scene.find_game(game).key, original and original.game) if key
    ):
        raise RefusalError(f"{prepared.name} is a {rules.title} encounter, and holds no other game's foes.")
    if prepared.size + count > limits.COMBATANTS:
        raise RefusalError(f"An encounter holds at most {limits.COMBATANTS}, and this has {prepared.size}.")
    foes = Foes(
        creature=find_creature(rules, creature).name if creature else None,
        sheet=original.id if original else None,
        name=checked_name(name) if name else None,
        count=count,
        hidden=hidden,
    )
    if same := next(
        (each for each in prepared.foes if each.model_copy(update={"count": count}) == foes), None
    ):
        same.count += count
    else:
        prepared.foes.append(foes)
    return _shown(scene, prepared, f"Added {count} × {_label(scene, foes)}")


async def _begin(scene: Scene, name: str, game: AnyGame) -> PreparedEncounter:
    if await scene.work.records.count(PreparedEncounter.kind) >= limits.ENCOUNTERS:
        raise RefusalError(f"A server can keep {limits.ENCOUNTERS} encounters. Delete one first.")
    return scene.work.put(PreparedEncounter(owner=scene.caller.user, name=name, game=game.key))


async def remove(scene: Scene, encounter: str, name: str, count: int | None) -> Reply:
    prepared = await find(scene, encounter)
    foes = pick(name, prepared.foes, f"foe in {prepared.name}", lambda each: _choice(scene, prepared, each))
    gone = min(count or foes.count, foes.count)
    if gone < foes.count:
        foes.count -= gone
    else:
        prepared.foes.remove(foes)
    return _shown(scene, prepared, f"Removed {gone} × {_label(scene, foes)}")


async def labels(scene: Scene, encounter: str) -> list[str]:
    prepared = await find(scene, encounter)
    return [_choice(scene, prepared, foes) for foes in prepared.foes]


async def show(scene: Scene, encounter: str) -> Reply:
    prepared = await find(scene, encounter)
    return _shown(scene, prepared, counted(prepared.size, "foe"))


async def list_encounters(scene: Scene) -> Reply:
    scene.require_server()
    lines = [f"{each.name} · {each.game} · {counted(each.size, 'foe')}" for each in await own(scene)]
    return private(Card("Your encounters", lines=abridged(lines) or ["None yet. See /encounter add."]))


async def delete(scene: Scene, encounter: str) -> Reply:
    prepared = await find(scene, encounter)
    scene.work.delete(prepared)
    card = Card("Encounter deleted", prepared.name, ["/undo in this channel brings it back."])
    return Reply(card, "me", summary=card.title)


async def start(scene: Scene, encounter: str) -> Reply:
    """The answer is private, since anyone can read the options of a command that is answered in public."""
    prepared = await find(scene, encounter)
    groups = _groups(scene, prepared)
    if opening := scene.fight is None:
        scene.announcements.append(await fights.start(scene, prepared.game))
    else:
        scene.rights.require_runner("add NPCs")
    fight = Battle.here(scene)
    if fight.game.key != prepared.game:
        raise RefusalError(f"{prepared.name} isn't for {fight.game.title}, which this fight is.")
    arrivals.require_room(fight, prepared.size)
    if lays_map := prepared.ground and not fight.fight.ground:
        maps.lay(fight, prepared.ground)
    arrived = [arrivals.bring_on(fight, *group) for group in groups]
    if lays_map:
        _set_out(fight, prepared, [each for arrival in arrived for each in arrival.copies])
    seen = [each for arrival in arrived for each in arrival.copies if not each.hidden]
    if seen and not opening:
        scene.announcements.append(Reply(Card("Reinforcements", namesakes.together(seen))))
    lines = [line for arrival in arrived for line in arrival.lines]
    return private(Card("Encounter started" if opening else "Reinforcements sent in", prepared.name, lines))


def _set_out(battle: Battle, prepared: PreparedEncounter, foes: list[AnyCharacter]) -> None:
    """Those with a kept spot take it, and the rest find room round them."""
    for each in foes:
        kept = prepared.spots.get(each.name)
        battle.combatant(each.id).spot = kept and kept.model_copy()
    battle.combat.deploy()


async def keep_map(scene: Scene, encounter: str, *, remove: bool) -> Reply:
    prepared = await find(scene, encounter)
    prepared.ground, prepared.spots = None, {}
    if remove:
        return _shown(scene, prepared, "Map removed")
    battle = await maps.for_runner(scene)
    ground, entrance = maps.ground_of(battle), None
    for each in finding.combatants(scene):
        figure = scene.figure(each)
        if figure.spot and figure.allegiance == PARTY:
            entrance = entrance or figure.spot.hex
        elif figure.spot and visibility.exists_for_caller(scene, each):
            prepared.spots[each.name] = Spot(hex=figure.spot.hex, facing=figure.spot.facing)
    prepared.ground = ground.model_copy(update={"entrance": entrance or ground.entrance})
    return _shown(scene, prepared, "Map kept")


async def start_pressed(scene: Scene, encounter: str) -> Reply:
    reply = await start(scene, encounter)
    reply.retires = Call(START)
    return reply


async def figures(scene: Scene, encounter: str) -> list[AnyFigure]:
    """A typical one of each foe, with ids of their own. Nothing is kept."""
    prepared = await find(scene, encounter)
    made: list[AnyFigure] = []
    for name, mould, entrance in _groups(scene, prepared):
        model, _ = mould.cast(scene, scene.games[prepared.game], name)
        for each in namesakes.free_names(name, entrance.count, (figure.sheet.name for figure in made)):
            made.append(figure := model.copy())
            figure.id, figure.sheet.name = scene.new_id(), each
            figure.spot = prepared.spots.get(each)
    return made


def _groups(scene: Scene, prepared: PreparedEncounter) -> list[tuple[str, Mould, Entrance]]:
    if not prepared.foes:
        raise RefusalError(f"{prepared.name} has nobody in it. See /encounter add.")
    return [
        (_label(scene, foes), _mould(scene, prepared, foes), Entrance(foes.count, foes.hidden))
        for foes in prepared.foes
    ]


def _mould(scene: Scene, prepared: PreparedEncounter, foes: Foes) -> Mould:
    if creature := foes.creature and scene.games[prepared.game].book.creatures.get(foes.creature):
        return Mould(creature)
    if original := _original(scene, foes):
        return Mould.copying(original)
    if foes.creature or foes.sheet:
        raise RefusalError(
            f"What {_label(scene, foes)} is copied from has gone, or is no longer yours. "
            f"Take it out of {prepared.name} with /encounter remove."
        )
    return Mould()


def _original(scene: Scene, foes: Foes) -> AnyCharacter | None:
    original = scene.work.peek(Character, foes.sheet) if foes.sheet else None
    return original if original and scene.rights.controls(original) else None


def _label(scene: Scene, foes: Foes) -> str:
    original = _original(scene, foes)
    return foes.name or foes.creature or (original.name if original else _LOST)


def _choice(scene: Scene, prepared: PreparedEncounter, foes: Foes) -> str:
    """Its label, told apart from those in plain sight that have the same."""
    label = _label(scene, foes)
    in_sight = (_label(scene, each) for each in prepared.foes if not each.hidden)
    return f"{label} (hidden)" if foes.hidden and label in in_sight else label


def _shown(scene: Scene, prepared: PreparedEncounter, title: str) -> Reply:
    def line(foes: Foes) -> str:
        kind = foes.creature or ("a sheet's copies" if foes.sheet else "average people")
        label = _label(scene, foes)
        notes = [kind] * (kind != label) + ["hidden"] * foes.hidden
        return " · ".join([f"{foes.count} × {label}", *notes])

    card = Card(title, prepared.name, list(map(line, prepared.foes)) or ["Nobody is in it."])
    if prepared.ground:
        card.lines.append("With a map of {} × {}.".format(*prepared.ground.size))
    reply = Reply(card, "me", summary="Encounter edited")
    if prepared.foes:
        reply.controls.append(Button("Start", Call(START, (prepared.name,)), "primary"))
    return reply
