"""The host's settings, from the environment and from `.env` in the current folder."""

import logging
import os
import re
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError

from bot.errors import HostingError
from bot.host import env_file

log = logging.getLogger(__name__)

ENV_FILE = Path(".env")
PREFIX = "TENAGAIN_"
TOKEN_SOURCE = "https://discord.com/developers/applications (your application > Bot > Reset Token)"  # noqa: S105

# What a path holds when it was meant as something else.
_SLIPS_IN_A_PATH = {
    r"""^["'“”„‘’«»`<]|["'“”‘’«»`>]$""": "Remove the quotes around it",
    r"^[=:\s]|[;,\s]$": "Remove the stray character at its start or end",
    r"[\x00-\x1f]": "It holds a control character; write / for each backslash",
    r"^[$~]|/\$[A-Z]|%\w+%": "Write the folder in full, in place of the variable or ~",
    r"\s[A-Z_]+=": "Give each setting a line of its own",
    **({} if os.name == "nt" else {r"^[A-Za-z]:[\\/]|\\": "That is a Windows path, and this is not Windows"}),
}


def _bare_token(pasted: str) -> str:
    return pasted.strip().strip("\"'“”‘’<>").removeprefix("Bot ").strip()


def _meant_path(path: Path) -> Path:
    """A database that is already there is used, however odd its name."""
    whole = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on an unknown user)
    if not os.path.exists(whole):  # noqa: PTH110 (pathlib raises on a folder that it can't enter)
        for slip, remedy in _SLIPS_IN_A_PATH.items():
            if re.search(slip, str(whole)):
                raise ValueError(remedy)
    return whole.resolve()


def _default_database() -> Path:
    return platformdirs.user_data_path("tenagain", appauthor=False) / "tenagain.sqlite3"


class Settings(BaseModel):
    model_config = ConfigDict(
        alias_generator=lambda field: PREFIX + field.upper(), validate_default=True, frozen=True
    )

    discord_token: Annotated[SecretStr, BeforeValidator(_bare_token)] = Field(
        default=SecretStr(""), validate_default=False, validation_alias="DISCORD_TOKEN"
    )
    database: Annotated[Path, AfterValidator(_meant_path)] = Field(default_factory=_default_database)
    backups_kept: int = Field(default=14, ge=0)
    journal_days: int = Field(default=90, ge=1, le=36_500)
    flood_limit: int = Field(default=20, ge=0)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    def require_token(self) -> str:
        token = self.discord_token.get_secret_value()
        if not token:
            raise HostingError(
                "DISCORD_TOKEN is not set. (`make demo` and `tenagain demo` need none.)",
                f"Get a token at {TOKEN_SOURCE} and put DISCORD_TOKEN=<token> in a file named .env here.",
            )
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise HostingError(
                "DISCORD_TOKEN holds spaces or other characters that no token has.",
                f"Copy it again, on one line, from {TOKEN_SOURCE}.",
            )
        return token


NAMES = [str(field.validation_alias) for field in Settings.model_fields.values()]


def _check_env_file(database: str | Path) -> None:
    """A bot that has its database has been running with this file, and must go on starting with it."""
    try:
        env_file.check_lines(ENV_FILE, NAMES)
    except HostingError as slip:
        if not os.path.isfile(os.path.expanduser(database)):  # noqa: PTH111, PTH113 (as in `_meant_path`)
            raise
        log.warning("%s", slip)


def load_settings() -> Settings:
    try:
        written = dotenv_values(ENV_FILE, encoding=env_file.encoding_of(ENV_FILE))
        given = {name.upper(): value for name, value in (*written.items(), *os.environ.items()) if value}
        _check_env_file(given.get(f"{PREFIX}DATABASE") or _default_database())
        return Settings.model_validate(given)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
        raise HostingError(
            f"Can't read {ENV_FILE.resolve()}: {cause}.", "Save it as UTF-8, readable by this user."
        ) from error
    except ValidationError as error:
        # The value is left out, since a token may have been pasted on the wrong line.
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise HostingError(
            f"{first['loc'][0]} is wrong. {cause}.",
            "Correct it in .env or the environment, or remove it to get the default.",
        ) from None
