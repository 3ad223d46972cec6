"""Where the simulator's page has to be more like Discord. It leans on the one simcord version that we pin."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import cast

import discord
import simcord
from aiohttp import web
from discord.ext import commands
from simcord.actors import MessageLike
from simcord.backend.cdn import CDN_BASE
from simcord.backend.serializers import user_payload
from simcord.preview import Preview
from simcord.results import to_discord_message

from bot.demo.pasted import commands_in, read_command
from bot.errors import RefusalError
from cogs.ui import faces


class Visitor(simcord.MemberActor):
    """Someone whose pasted commands run. The simulator would post them as chat, for every seat to read."""

    async def type(self, channel: simcord.ChannelHandle, line: str) -> simcord.InteractionResult:
        name, options = read_command(line, cast(commands.Bot, self._env.bot).tree.walk_commands())
        return await self.slash(channel, name, **options)

    async def send(
        self,
        channel: simcord.ChannelHandle,
        content: str = "",
        *,
        reply_to: MessageLike | None = None,
        attachments: Sequence[tuple[str, bytes]] = (),
    ) -> discord.Message:
        lines = commands_in(content)
        if not lines:
            return await super().send(channel, content, reply_to=reply_to, attachments=attachments)
        try:
            await self._run(channel, lines)
        except (RefusalError, simcord.SetupError, simcord.BackendError) as error:
            self._whisper(channel, str(error))
        # The page wants a message to show for what it sent.
        messages = self._env.backend.messages[channel.id].values()
        return to_discord_message(self._env, [each for each in messages if each.visible_to(self.id)][-1])

    async def _run(self, channel: simcord.ChannelHandle, lines: Iterable[str]) -> None:
        for line in lines:
            if (await self.type(channel, line)).modal:
                raise RefusalError("That opens a form, so type / and pick it from the list.")

    def _whisper(self, channel: simcord.ChannelHandle, text: str) -> None:
        backend = self._env.backend
        backend.create_message(
            channel.id,
            backend.bot_user.id,
            discord.utils.escape_mentions(discord.utils.escape_markdown(text)),
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={
                "id": str(backend.snowflake()),
                "type": discord.InteractionType.application_command.value,
                "user": user_payload(backend.get_user(self.id)),
            },
        )


async def preview_of(env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[Visitor]) -> Preview:
    """A page that draws the dice faces, and follows the newest message."""
    pictures = await faces.pictures()
    assets = {f"{CDN_BASE}/emojis/{emoji}.png": picture for emoji, picture in pictures.items()}
    preview = env.preview(channel, viewers=viewers, layout="channel", assets=assets)
    _add_script(preview, files(__package__).joinpath("follow.js").read_text(encoding="utf-8"))
    return preview


def _add_script(preview: Preview, script: str) -> None:
    """The page runs only its own files, so ours is served as the end of its main one."""
    server = preview._server  # noqa: SLF001
    serve = server._static  # noqa: SLF001

    async def serve_with_script(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path == "/app.js":
            response.text = f"{response.text}\n{script}"
        return response

    server._static = serve_with_script  # type: ignore[method-assign]  # noqa: SLF001
