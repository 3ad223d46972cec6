"""`/contest`: called, opposed and extended rolls."""

from typing import Literal

from discord.app_commands import Range

from bot import limits
from bot.play.rolling import contest_buttons, contest_cards, contests
from bot.play.rolling.contests import MOST_ROLLS, RollRequest
from cogs.ui import autocomplete, rolls
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.options import options as described
from cogs.ui.rolls import Difficulty, Modifier, Needed

_OWN_ROLL = ("Your roll: traits, a number, dice or a macro", rolls.macros_and_traits)
_WITHOUT_NEEDED = {name: option for name, option in rolls.ROLL_OPTIONS.items() if name != "needed"}


class Contests(Cog):
    controls = {
        contest_cards.ROLL: contest_buttons.roll,
        contest_cards.ROLL_FOR: contest_buttons.roll_for,
        contest_cards.OPEN: contest_buttons.open_results,
        contest_cards.REVEAL: contest_buttons.reveal,
        contest_cards.CLOSE: contest_buttons.close,
    }
    contest = group("contest", "Called, opposed and extended rolls")

    @contest.command()
    @described(
        roll=("What each rolls: traits, a number or dice", autocomplete.pool_traits),
        visibility="Who sees the results. With gm, not even those who roll",
        **rolls.ROLL_OPTIONS,
    )
    async def call(
        self,
        interaction: Interaction,
        roll: str,
        modifier: Modifier | None = None,
        needed: Needed | None = None,
        difficulty: Difficulty | None = None,
        options: str | None = None,
        game: str | None = None,
        comment: str | None = None,
        visibility: Literal["everyone", "gm"] = "everyone",
    ) -> None:
        """GM: call for a roll that each player makes with one button"""
        request = RollRequest(roll, options, comment, modifier, needed, difficulty)
        await self.act(interaction, contests.call, request, game, secret=visibility == "gm")

    @contest.command()
    @described(
        roll=_OWN_ROLL,
        target=("The other side", autocomplete.any_character),
        against=("What the other side rolls. Left out: the same", autocomplete.pool_traits),
        **_WITHOUT_NEEDED,
    )
    async def opposed(
        self,
        interaction: Interaction,
        roll: str,
        target: str,
        against: str | None = None,
        modifier: Modifier | None = None,
        difficulty: Difficulty | None = None,
        options: str | None = None,
        character: str | None = None,
        comment: str | None = None,
    ) -> None:
        """Roll against another character, who answers with a button"""
        request = RollRequest(roll, options, comment, modifier, difficulty=difficulty)
        await self.act(interaction, contests.opposed, request, target, against, character)

    @contest.command()
    @described(
        roll=_OWN_ROLL,
        total="How many successes it takes in all",
        attempts=f"How many rolls there is time for. Left out: {MOST_ROLLS}",
        **_WITHOUT_NEEDED,
    )
    async def extended(
        self,
        interaction: Interaction,
        roll: str,
        total: Range[int, 1, limits.NUMBER],
        attempts: Range[int, 1, MOST_ROLLS] = MOST_ROLLS,
        modifier: Modifier | None = None,
        difficulty: Difficulty | None = None,
        options: str | None = None,
        character: str | None = None,
        game: str | None = None,
        comment: str | None = None,
    ) -> None:
        """Roll again and again toward a total"""
        request = RollRequest(roll, options, comment, modifier, difficulty=difficulty)
        await self.act(interaction, contests.extended, request, total, attempts, character, game)


setup = Contests.setup
