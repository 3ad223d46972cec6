"""`/damage`, `/heal`, `/adjust` and `/rest`."""

from discord import app_commands
from discord.app_commands import Range

from bot import limits
from bot.play import downtime, finding, health, suggestions
from bot.play.combat import unlanded
from bot.play.scene import Scene
from bot.rules.health import Source
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction
from cogs.ui.options import options


async def _damage_types(scene: Scene, _: str, given: app_commands.Namespace, __: str | None) -> list[str]:
    target = await finding.look_up(scene, (given.target or "").partition(",")[0])
    games = suggestions.likely_games(scene, target.game if target else None)
    return [name for game in games for name in game.health.damage_types]


_TARGETS = ("Who, or several with commas between", autocomplete.several_characters)
_TYPES = autocomplete.completer(_damage_types)
_TAGS = autocomplete.from_sheet(lambda game, _: game.book.warded_tags, separators=",")
_RESOURCES = autocomplete.from_sheet(
    lambda game, figure: [each.name for each in game.sheets.resources(figure)]
)


class Health(Cog):
    controls = {unlanded.VERB: unlanded.land, downtime.VERB: downtime.award}

    @app_commands.command()
    @options(
        target=_TARGETS,
        amount="Levels or points: 5, or 1d10+3",
        pool="Damage dice to soak and roll, in a game that has them",
        type=("What kind", _TYPES),
        source="Armour stops only physical damage",
        attacker=("Who deals it, where that matters", autocomplete.any_character),
        exact="Mark it as it is, past any armour",
        tags=("What wards know it by, with commas between: fire", _TAGS),
    )
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str | None = None,
        pool: Range[int, 1, limits.POOL] | None = None,
        type: str | None = None,
        source: Source = "physical",
        attacker: str | None = None,
        exact: bool = False,
        tags: str | None = None,
    ) -> None:
        """Deal damage, through armour or soak"""
        await self.act(
            interaction,
            health.damage,
            target,
            amount=amount,
            pool=pool,
            type_=type,
            source=source,
            attacker=attacker,
            exact=exact,
            tags=tags,
        )

    @app_commands.command()
    @options(
        target=_TARGETS,
        amount="Levels or points: 2, or 1d10",
        type=("Which damage. Left out: the lightest first", _TYPES),
    )
    async def heal(self, interaction: Interaction, target: str, amount: str, type: str | None = None) -> None:
        """Heal damage"""
        await self.act(interaction, health.heal, target, amount, type)

    @app_commands.command()
    @options(resource=("Which pool", _RESOURCES), amount="+2 or -1 changes it; 4 sets it")
    async def adjust(
        self, interaction: Interaction, resource: str, amount: str, character: str | None = None
    ) -> None:
        """Spend, regain or set points, such as Willpower"""
        await self.act(interaction, health.adjust, resource, amount, character)

    @app_commands.command()
    @options(
        period="What has passed",
        hours="How long, where the game counts hours",
        party="GM: the whole party",
        days="How long a downtime is",
    )
    async def rest(
        self,
        interaction: Interaction,
        period: health.RestPeriod,
        hours: Range[int, 1, 1000] | None = None,
        party: bool = False,
        character: str | None = None,
        days: Range[int, 1, downtime.MOST_DAYS] | None = None,
    ) -> None:
        """Let a scene, a night, a session or days of downtime pass"""
        await self.act(
            interaction, health.rest, period, hours=hours, days=days, party=party, character=character
        )


setup = Health.setup
