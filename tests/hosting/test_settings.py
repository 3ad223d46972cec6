"""Settings as hosts really write them, and what `tenagain doctor` makes of them."""

import logging
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.config import NAMES, Settings, load_settings
from bot.errors import HostingError
from bot.games import GAMES
from bot.host.logs import RedactingFormatter
from bot.rules.rulebook import Rulebook
from bot.store import backups
from tests.standin import TOKEN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"DISCORD_TOKEN={TOKEN}", "utf-8"),
        (f"DISCORD_TOKEN={TOKEN}\r\n", "utf-8-sig"),
        (f"DISCORD_TOKEN={TOKEN}\r\n", "utf-16"),
        (f'export DISCORD_TOKEN = "Bot {TOKEN} "  # mine\nEDITOR=vi\nTENAGAIN_LOG_LEVEL=', "utf-8"),
        (f"discord_token=<{TOKEN}>", "utf-8"),
    ],
)
def test_the_token_is_read_however_the_file_was_saved(home, text, encoding):
    (home / ".env").write_bytes(text.encode(encoding))
    assert load_settings().require_token() == TOKEN


def test_the_environment_overrides_the_file(home, monkeypatch):
    (home / ".env").write_text("TENAGAIN_BACKUPS_KEPT=3\nTENAGAIN_LOG_LEVEL=debug")
    monkeypatch.setenv("TENAGAIN_BACKUPS_KEPT", "5")
    settings = load_settings()
    assert (settings.backups_kept, settings.log_level) == (5, "DEBUG")


def test_the_example_lists_every_setting_with_its_default(home):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    listed = dict(re.findall(r"^(?:# )?(?:TENAGAIN_)?([A-Z_]+)=(.*)", example, re.MULTILINE))
    assert list(listed) == [name.upper() for name in Settings.model_fields]
    defaults = load_settings()
    for name in listed.keys() - {"DISCORD_TOKEN", "DATABASE"}:
        assert listed[name] == str(getattr(defaults, name.lower()))


def test_doctor_passes_a_new_installation_and_creates_nothing(home, tenagain):
    (home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    code, output = tenagain("doctor")
    assert code == 0
    assert "will be created" in output
    assert TOKEN not in output
    assert [path.name for path in home.iterdir()] == [".env"]


def test_doctor_reads_the_tables_that_the_bot_leaves_until_they_are_needed(home, tenagain, monkeypatch):
    broken = replace(GAMES[0], book=lambda: Rulebook.model_validate({"groups": [], "creatrues": []}))
    monkeypatch.setattr("bot.host.doctor.GAMES", [broken])
    assert re.search(r"PROBLEM +Rules .*\n +creatrues", tenagain("doctor")[1])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("DISCORD_TOKEN=", "Reset Token"),
        ("DISCORD_TOKEN=123456789012345678", "looks like an application id"),
        (f"DISCORD_TOKEN={'ab' * 32}", "looks like a public key"),
        (f"DISCORD_TOKEN={'Zz' * 16}", "looks like a client secret"),
        (f"DISCORD_TOKEN={TOKEN[:40]}", "three parts"),
        ("DISCORD_TOKEN=my token", "spaces"),
        ("TENAGAIN_BACKUP_KEPT=3", "did you mean TENAGAIN_BACKUPS_KEPT?"),
        (f"TENAGAIN_JOURNAL_DAYS={TOKEN}", "TENAGAIN_JOURNAL_DAYS is wrong"),
        ("TENAGAIN_LOG_LEVEL=loud", "'INFO'"),
        ("# caf\xe9", "UTF-8"),
    ],
)
def test_doctor_says_how_to_mend_a_setting(home, tenagain, line, advice):
    (home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n{line}", encoding="latin-1")
    code, output = tenagain("doctor")
    assert (code, output.count("PROBLEM")) == (1, 1)
    assert advice in output
    assert TOKEN[:40] not in output


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "form",
    ["{}: 7", "{}:7", "{} 7", "{}", "set {}=7", '$env:{}="7"', '"{}"=7', '{}="7', "- {}=7", 'A="\n{}="7"'],
)
def test_a_line_that_would_be_skipped_is_named(home, name, form):
    (home / ".env").write_text("# Ten Again\n\n" + form.format(name))
    with pytest.raises(HostingError, match=rf"(?s)Line [34] of .* as {name}=value"):
        load_settings()


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (r'"D:\bot\tenagain.sqlite3"', "Remove the quotes"),
        (r"'\\nas\share\a.db'", "Remove the quotes"),
        ("“/srv/a.db”", "Remove the quotes"),
        ("‘/srv/a.db’", "Remove the quotes"),
        ("=/srv/a.db", "stray character"),
        ("/srv/a.db;", "stray character"),
        ("$HOME/a.db", "in full"),
        ("%APPDATA%/a.db", "in full"),
        ("${NOWHERE}/a.db", "NOWHERE, which is not set"),
        ("/srv/bot #2/a.db", "starts a comment"),
        ("a.db TENAGAIN_FLOOD_LIMIT=3", "line of its own"),
    ],
)
def test_a_path_that_would_give_another_database_is_named(home, monkeypatch, value, advice):
    monkeypatch.delenv("TENAGAIN_DATABASE")
    (home / ".env").write_text(f"TENAGAIN_DATABASE={value}", encoding="utf-8")
    with pytest.raises(HostingError, match=f"(?s)TENAGAIN_DATABASE.*{advice}"):
        load_settings()


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ('"my bot #2/a.db"  # ours', "my bot #2/a.db"),
        ("Ann's bot/a.db # see /srv", "Ann's bot/a.db"),
        ("${FOLDER}/a.db", "games/a.db"),
        ("“in use”", "“in use”"),
    ],
)
def test_a_sound_path_works_beside_other_programs_lines(home, monkeypatch, value, meant):
    monkeypatch.delenv("TENAGAIN_DATABASE")
    (home / "“in use”").touch()
    lines = f"FOLDER=games\nOTHER: 1\nCOMPOSE_PROJECT_NAME=tenagain\nTENAGAIN_DATABASE={value}"
    (home / ".env").write_text(lines, encoding="utf-8")
    assert load_settings().database == home / meant


@pytest.mark.parametrize("line", ["TENAGAIN_IMAGE_TAG=1", "[tenagain]", "DISCORD_TOKEN=${NOWHERE}"])
def test_a_stray_line_only_warns_a_bot_that_has_been_running(home, tenagain, monkeypatch, caplog, line):
    backups.upgrade(home / "test.sqlite3")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    (home / ".env").write_text(line)
    assert load_settings().require_token() == TOKEN
    assert "Line 1 of" in caplog.text
    assert re.search("PROBLEM +Settings +Line 1 of", tenagain("doctor")[1])


def test_doctor_finds_a_damaged_page_and_names_the_backup(home, tenagain):
    database = home / "test.sqlite3"
    backups.upgrade(database)
    backup = backups.take(database, "daily")
    assert "is sound" in tenagain("doctor")[1]
    with database.open("r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 4096)
    output = tenagain("doctor")[1]
    assert re.search("PROBLEM +Database .* is damaged", output)
    assert "tenagain restore" in output
    assert backup.name in output


def test_doctor_notices_a_disk_that_is_nearly_full(tenagain, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=3 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "Only 3 MiB are free" in tenagain("doctor")[1]


def test_a_traceback_in_the_log_holds_no_token():
    try:
        raise OSError(
            f"Bot {TOKEN} at /api/webhooks/1/aW50ZXJhY3Rpb24/messages and /interactions/2/c2Vj/callback"
        )
    except OSError:
        record = logging.makeLogRecord({"msg": "failed", "exc_info": sys.exc_info()})
    last_line = RedactingFormatter(TOKEN).format(record).splitlines()[-1]
    assert last_line.endswith(
        "[token] at /api/webhooks/1/[token]/messages and /interactions/2/[token]/callback"
    )
