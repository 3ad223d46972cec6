"""`/init`: one fight a channel or thread."""

import discord
from discord.app_commands import Range

from bot import limits
from bot.play import effects
from bot.play.combat import (
    acting,
    arrivals,
    automatic,
    declarations,
    fights,
    panels,
    roster,
    runs,
    screen,
    sides,
    turn_buttons,
    turns,
)
from bot.play.effects import EffectRequest
from bot.play.scene import Scene
from cogs.ui import autocomplete
from cogs.ui.base import Cog, Interaction, group
from cogs.ui.effects import EFFECT_OPTIONS, Amount, Rounds
from cogs.ui.options import CREATURE, options

Score = Range[int, -99, 999]


async def _sides(scene: Scene, *_: object) -> list[str]:
    return sides.known(scene)


_SIDE = ("party, foes, or a name for a third side", autocomplete.completer(_sides))
_COMBATANT = ("A combatant, or Orc for Orc 1, Orc 2 and the rest", autocomplete.own_characters)


class Initiative(Cog):
    controls = {
        "join": roster.join_pressed,
        roster.BRING: roster.bring_pressed,
        arrivals.SWAP: arrivals.swap,
        turns.END_FIGHT: fights.end_pressed,
        "next": turns.next_turn,
        turn_buttons.AUTO: automatic.pressed,
        runs.TAKE_OVER: automatic.take_over,
        "turn-end": turns.end_turn,
        "turn-move": acting.move,
        "turn-target": acting.target_chosen,
        "turn-target-page": acting.target_page,
        "turn-menu": panels.open_menu,
        "turn-pick": acting.picked,
        "turn-panel": panels.open_panel,
        "turn-switch": panels.switch_panel,
        "turn-declare-form": declarations.ask,
        "turn-declare": declarations.answered,
    }
    init = group("init", "Run a fight in this channel")

    @init.command()
    @options()
    async def start(self, interaction: Interaction, game: str | None = None) -> None:
        """Start a fight here"""
        await self.act(interaction, fights.start, game)

    @init.command()
    @options(initiative="GM: a fixed value instead of a roll", hidden="GM: keep this NPC from the players")
    async def join(
        self,
        interaction: Interaction,
        character: str | None = None,
        initiative: Score | None = None,
        hidden: bool = False,
    ) -> None:
        """Join the fight and roll initiative"""
        await self.act(interaction, roster.join, character, initiative, hidden)

    @init.command()
    @options(
        name="What to call them. Copies are numbered",
        creature=CREATURE,
        count="How many",
        sheet=("A sheet to copy", autocomplete.own_characters),
        traits=("str 3, dex 2. The rest are an average person's", autocomplete.trait_list),
        gear=(
            "From the tables, with commas between",
            autocomplete.from_sheet(lambda game, figure: game.sheets.gear_names(figure), separators=","),
        ),
        initiative="A fixed value instead of a roll",
        hidden="Keep them from the players until you reveal them",
        share_turn="The copies roll once and act together",
        roll_stats="Roll each creature's stats, where the bestiary gives ranges",
        side=_SIDE,
    )
    async def add(
        self,
        interaction: Interaction,
        name: str | None = None,
        creature: str | None = None,
        count: Range[int, 1, limits.COMBATANTS] = 1,
        sheet: str | None = None,
        traits: str | None = None,
        gear: str | None = None,
        initiative: Score | None = None,
        hidden: bool = False,
        share_turn: bool = False,
        side: str | None = None,
        roll_stats: bool = False,
    ) -> None:
        """GM: add NPCs that last for this fight"""
        await self.act(
            interaction,
            arrivals.add,
            arrivals.Entrance(count, hidden, initiative, share_turn, side, roll_stats),
            name=name,
            creature=creature,
            sheet=sheet,
            traits=traits,
            items=gear,
        )

    @init.command()
    async def next(self, interaction: Interaction) -> None:
        """End this turn, or open the first round"""
        await self.act(interaction, turns.next_turn)

    @init.command()
    @options(
        character=_COMBATANT,
        initiative="A value that stays from round to round",
        hidden="Hide this NPC, or reveal it",
        reroll="Roll afresh, even if it was fixed",
        side=_SIDE,
    )
    async def set(
        self,
        interaction: Interaction,
        character: str | None = None,
        initiative: Score | None = None,
        hidden: bool | None = None,
        reroll: bool = False,
        side: str | None = None,
    ) -> None:
        """GM: change a combatant's initiative or side, or hide or reveal it"""
        await self.act(interaction, roster.change, character, initiative, hidden, reroll, side)

    @init.command()
    @options(
        character=("An NPC, or Orc for all its copies. Left out: every NPC", autocomplete.own_characters),
        off="Take them back, and play them yourself",
    )
    async def auto(self, interaction: Interaction, character: str | None = None, off: bool = False) -> None:
        """GM: let NPCs play their own turns"""
        await self.act(interaction, automatic.switch, character, off)

    @init.command()
    @options(character=_COMBATANT, **EFFECT_OPTIONS)
    async def effect(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        rounds: Rounds | None = None,
        modifier: Amount | None = None,
        to: str | None = None,
        remove: bool = False,
    ) -> None:
        """Set or lift a condition that ends with this fight"""
        request = EffectRequest(name, rounds, None, modifier, to, remove)
        await self.act(interaction, effects.in_fight, request, character)

    @init.command()
    @options(action="What you intend", character=_COMBATANT)
    async def declare(self, interaction: Interaction, action: str, character: str | None = None) -> None:
        """Say what you will do this round"""
        await self.act(interaction, declarations.declare, action, character)

    @init.command()
    @options(character=_COMBATANT)
    async def remove(self, interaction: Interaction, character: str | None = None) -> None:
        """Leave the fight, or take someone out of it"""
        await self.act(interaction, roster.remove, character)

    @init.command()
    async def show(self, interaction: Interaction) -> None:
        """See the order privately: for a GM, with all the numbers"""
        await self.act(interaction, screen.show)

    @init.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight"""
        await self.act(interaction, fights.end)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.trackers.channel_gone(channel.guild.id, channel.id)
        await self.bot.trackers.end_orphans(channel.guild, deleted=channel.id)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Channels may have been deleted while the bot was away."""
        for guild in self.bot.guilds:
            if guild.shard_id == shard and not guild.unavailable and not self.bot.is_closed():
                await self.bot.trackers.end_orphans(guild)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.bot.trackers.channel_gone(event.guild_id, event.thread_id)


setup = Initiative.setup
