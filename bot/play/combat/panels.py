"""Who may act as whom on a turn, and the private panels and menus that list what they can do."""

from bot.errors import RefusalError
from bot.play import finding
from bot.play.combat import offers, tracker, turn_buttons
from bot.play.combat.battle import Battle
from bot.play.records.characters import AnyCharacter
from bot.play.replies import Button, Call, Menu, Reply
from bot.play.scene import Scene
from bot.rules.battlefield import in_hexes
from bot.rules.cards import Card
from bot.rules.secrets import revealed


async def open_menu(scene: Scene, version: str, actor_id: str, menu: str) -> Reply:
    """Its spells or its manoeuvres, for its controller alone."""
    battle = encounter_for(scene, version, actor_id)
    actor, room = actor_for(battle, actor_id), scene.caller.room
    listed = (
        o for o in offers.listed_under(scene, actor, menu) if not o.gm_only or scene.rights.referees(actor)
    )
    labels: dict[str, str] = {}
    for offer in listed:
        labels.setdefault(offers.digest(offer.move), revealed(offer.label))
    if not labels:
        raise RefusalError(f"{actor.name} can't do that now. /init show has what is still on offer.")
    choices = [(label, digest) for digest, label in labels.items()]
    starts = range(0, len(choices), room.choices)
    presses = battle.combatant(actor.id).presses
    controls: list[Button | Menu] = [
        Menu(
            "More" if start else "Choose",
            Call("turn-pick", (version, actor.id, presses, start)),
            choices[start:][: room.choices],
        )
        for start in starts[: room.rows]
    ]
    lines = ["The rest can be typed."] if starts[room.rows :] else []
    return Reply(Card(menu, actor.name, lines), "me", controls)


async def open_panel(scene: Scene, version: str, actor: str | None = None) -> Reply:
    battle = encounter_for(scene, version, actor)
    return panel(battle, actor_for(battle, actor))


async def switch_panel(scene: Scene, version: str, actor: str) -> Reply:
    reply = await open_panel(scene, version, actor)
    reply.in_place = True
    return reply


def panel(battle: Battle, actor: AnyCharacter) -> Reply:
    """All that a combatant can do, for its controller alone, with a way to the others of its turn."""
    scene = battle.scene
    controls = turn_buttons.in_private(scene, actor)
    sharers = unseen(battle) if actor.hidden else playable(battle)
    place = sharers.index(actor)
    # Starting from the next one, so that a turn shared by more than a menu holds can be gone through.
    if others := [*sharers[place + 1 :], *sharers[:place]][: scene.caller.room.choices]:
        choices = [choice(battle, each) for each in others]
        controls.append(Menu("Act as another", Call("turn-switch", (battle.fight.version,)), choices))
    lines = [revealed(tracker.condition(battle, actor.id))]
    return Reply(
        Card(
            f"{actor.name}, unseen" if actor.hidden else f"{actor.name}'s turn",
            tracker.heading(battle),
            lines,
        ),
        "me",
        controls,
    )


def playable(battle: Battle) -> list[AnyCharacter]:
    """Those whose turn it is, and as whom the caller may act."""
    return list(filter(battle.scene.rights.controls, battle.current))


def unseen(battle: Battle) -> list[AnyCharacter]:
    """The caller's hidden NPCs, which act whenever the caller likes. Those yet to act come first."""
    scene, combat = battle.scene, battle.combat
    hidden = (each for each in finding.combatants(scene) if each.hidden and scene.rights.controls(each))
    able = [each for each in hidden if each.id in combat.state.current or not combat.is_down(each.id)]
    return sorted(able, key=lambda each: battle.combatant(each.id).acted_unseen)


def encounter_for(scene: Scene, version: str, actor: str | None) -> Battle:
    """A hidden NPC has no turn, so its buttons don't go out of date with one."""
    battle = Battle.here(scene)
    is_unseen = actor not in battle.fight.current and any(each.id == actor for each in unseen(battle))
    return battle if is_unseen else Battle.during(scene, version)


def actor_for(battle: Battle, key: str | None) -> AnyCharacter:
    if key is not None and key not in battle.fight.current:
        if hidden := next((each for each in unseen(battle) if each.id == key), None):
            return hidden
        raise RefusalError("That combatant has left the fight, or it isn't its turn.")
    meant = [each for each in playable(battle) if key in (None, each.id)]
    if not meant:
        raise RefusalError("It isn't your turn. These buttons are for whoever plays that combatant, or a GM.")
    return offers.first_up(battle.scene, meant)


def choice(battle: Battle, character: AnyCharacter, seen_by: AnyCharacter | None = None) -> tuple[str, str]:
    health = battle.game.health.describe(battle.figure(character.id))
    away = distance(battle, seen_by, character) if seen_by else 0
    notes = (health.word, in_hexes(away) if away else "", "hidden" * character.hidden)
    return " · ".join((character.name, *filter(None, notes))), character.id


def distance(battle: Battle, one: AnyCharacter, other: AnyCharacter) -> int:
    return battle.figure(one.id).distance(battle.figure(other.id))
