"""Finding the lines of `.env` that would be skipped or misread in silence.

No message quotes a value, since a token may have been pasted on any line.
"""

import codecs
import difflib
import os
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.errors import HostingError

# The file may be shared with other programs, whose lines are their own affair.
_NAMES_A_SETTING = re.compile(r"^[^#=\n]*?(ten.?again|discord.?token)", re.IGNORECASE | re.MULTILINE)
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_PATH_CUT_SHORT = re.compile(r"=\s*[^\s\"'#][^#]*\s#\S+[\\/]")


def encoding_of(file: Path) -> str:
    """Notepad may add a byte-order mark, and PowerShell's `>` writes UTF-16."""
    start = file.read_bytes()[:2] if file.is_file() else b""
    return "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def check_lines(file: Path, settings: Collection[str]) -> None:
    if not file.is_file():
        return
    defined = set(os.environ)
    with file.open(encoding=encoding_of(file)) as stream:
        for binding in parse_stream(stream):
            text, start = binding.original
            if found := _NAMES_A_SETTING.search(text):
                number = start + text.count("\n", 0, found.start())
                _check(binding, f"Line {number} of {file.resolve()}", settings, defined)
            defined.add(binding.key or "")


def nearest(name: str, settings: Collection[str]) -> str:
    return difflib.get_close_matches(name.upper(), settings, n=1, cutoff=0)[0]


def _check(binding: Binding, line: str, settings: Collection[str], defined: Collection[str]) -> None:
    name, value, text = (binding.key or "").upper(), binding.value, binding.original.string.strip()
    if value is None or "\n" in text or not name.isidentifier():
        meant = nearest(text.splitlines()[-1].partition("=")[0], settings)
        raise HostingError(
            f"{line} can't be read as a setting.",
            f"Write it as {meant}=value, with nothing before the name and no quotes left open.",
        )
    if name not in settings:
        if re.match("TEN_?AGAIN_", name):
            raise HostingError(
                f"{line}: {name} is not a setting.", f"Remove it, or did you mean {nearest(name, settings)}?"
            )
    elif not re.search(rf"=\s*[\"']?{re.escape(value)}", text) and "\\" in text.replace("\\\\", ""):
        raise HostingError(
            f"{line}: the quotes change what the backslashes in {name} mean.",
            "Remove the quotes, or write / for each backslash.",
        )
    elif _PATH_CUT_SHORT.search(text):
        raise HostingError(
            f"{line}: {name} is cut short by a # that starts a comment.",
            "Put the value in straight quotes, and write / for each backslash.",
        )
    elif unset := [variable for variable in _VARIABLE.findall(value) if variable not in defined]:
        raise HostingError(f"{line}: {name} uses {unset[0]}, which is not set.", "Write the value in full.")
