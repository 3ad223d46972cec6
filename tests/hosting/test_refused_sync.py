"""What the host is told when Discord won't take the commands."""

import pytest

from tests.standin import BotProcess, StandIn
from tests.standin.server import reply

INSTALL_TYPE = {"0": {"integration_types": {"_errors": [{"code": "INVALID", "message": "Not supported"}]}}}


@pytest.mark.parametrize(
    ("status", "body", "cause", "remedy"),
    [
        (
            400,
            {"code": 50035, "message": "Invalid Form Body", "errors": INSTALL_TYPE},
            "Not supported",
            "User Install",
        ),
        (400, {"code": 30034, "message": "Max number of daily creates"}, "daily creates", "tomorrow"),
        (400, {"code": 99999, "message": "Something new"}, "99999", "upgrade"),
        (503, {"code": 0, "message": "Unavailable"}, "Can't get through", "connection"),
    ],
)
async def test_a_refused_sync_gives_its_cause(tmp_path, status, body, cause, remedy):
    class Refusing(StandIn):
        async def sync(self, _):
            return reply(body, status)

    async with Refusing() as discord, BotProcess(discord, tmp_path) as bot:
        assert await bot.exited() == 1
    problem, advice = bot.output.splitlines()
    assert cause in problem
    assert remedy in advice
