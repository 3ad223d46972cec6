"""What every game's cog is built on."""

from typing import Any, ClassVar

from discord.app_commands import Range

from bot import limits
from bot.play.replies import Audience
from bot.play.rolling import rolls
from bot.rules.moves import Move
from cogs.ui.base import Cog, Interaction

Needed = Range[int, 1, limits.POOL]
Dice = Range[int, -limits.POOL, limits.POOL]


class GameCog(Cog):
    game: ClassVar[str]

    async def play(
        self,
        interaction: Interaction,
        move: Move[Any],
        character: str | None,
        comment: str | None = None,
        visibility: Audience = "everyone",
        *,
        target: str | None = None,
    ) -> None:
        await self.bot.responder.act(
            interaction,
            lambda scene: rolls.game_command(
                scene,
                self.game,
                move,
                character=character,
                target=target,
                comment=comment,
                visibility=visibility,
            ),
        )
