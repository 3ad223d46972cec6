"""A prepared encounter in a server's export, with its map."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from bot import limits
from bot.errors import RefusalError
from bot.play.records.encounters import Foes, PreparedEncounter
from bot.play.transfer import filed_pictures
from bot.play.transfer.documents import DiscordId, Document
from bot.play.transfer.filed_pictures import Album
from bot.rules.ground import Ground, Spot
from bot.rules.sheet import Name, Saved
from bot.store.records import Row
from bot.text import checked_name, quoted


class FiledEncounter(Saved):
    owner: DiscordId
    name: Name
    game: str
    foes: list[Foes] = Field(default_factory=list, max_length=limits.COMBATANTS)
    ground: Ground | None = None
    spots: dict[Name, Spot] = Field(default_factory=dict, max_length=limits.COMBATANTS)
    background: list[str] = Field(default_factory=list)
    """The picture itself. A file's ground is never trusted to name a stored one."""


def written(encounter: PreparedEncounter, album: Album) -> Document:
    filed = FiledEncounter(**dict(encounter)).model_dump(mode="json", exclude={"ground": {"background"}})
    return filed | album.field("background", encounter.ground.background if encounter.ground else None)


def rows(given: FiledEncounter, game: str, games_of: Mapping[str, str | None]) -> Iterator[Row]:
    """The encounter, and its background if it has one."""
    prepared = PreparedEncounter(owner=given.owner, name=checked_name(given.name), game=game, foes=given.foes)
    for foes in prepared.foes:
        foes.name = foes.name and checked_name(foes.name)
        if games_of.get(foes.sheet or "", game) != game:
            raise RefusalError(f"The encounter {quoted(given.name)} copies a sheet of another game.")
    if prepared.size > limits.COMBATANTS:
        raise RefusalError(f"The encounter {quoted(given.name)} has over {limits.COMBATANTS} foes.")
    if ground := given.ground:
        places = [ground.entrance, *(spot.hex for spot in given.spots.values())]
        if any(place is not None and place not in ground for place in places):
            raise RefusalError(f"The encounter {quoted(given.name)} puts someone off its map.")
        if picture := filed_pictures.read(given.background, "background"):
            yield picture.row()
        prepared.ground = ground.model_copy(update={"background": picture.id if picture else None})
        prepared.spots = {name: Spot(hex=each.hex, facing=each.facing) for name, each in given.spots.items()}
    yield prepared.row()
