"""Exports, imports and erasure near the largest legal size and at a tenth of it, in capped processes."""

import asyncio
import json
import random
import resource
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from benchmarks.rig import Row
from benchmarks.stock import stock
from bot import limits
from bot.client import create_bot
from bot.host.garbage import spare_loaded_objects
from bot.play.caller import Caller
from bot.play.characters import experience
from bot.play.characters.ledgers import PackedLog
from bot.play.engine import Play
from bot.play.records.characters import Character, LedgerLine
from bot.play.records.unfinished import Upload
from bot.play.replies import Reply
from bot.play.scene import Scene
from bot.play.transfer import erasure, personal_data, server_data, sheet_file, sheet_import
from bot.rules.advancement import Award
from tests.standin import Seat

T = TypeVar("T")

CAP_MIB = 512
LOG_LINES = 220_000
AWARDS = 2_000
PLAYER, GM, SHEET = 1000, 7, "Selena 0"
_REQUESTS = count(1 << 60)


async def transfers() -> AsyncIterator[Row]:
    small, large = [await _in_a_process(tenths) for tenths in (1, 10)]
    for work, (cpu, held) in large["steps"].items():
        ratio = cpu / small["steps"][work][0]
        measured = f"{cpu:.1f} s of CPU, {ratio:.1f}× a tenth's; loop held {held * 1000:.0f} ms"
        yield Row(work, measured, "about 10×; 100 ms", ratio <= 12 and held <= 0.1)
    work = f"Peak memory over all of those, with an export of {large['size'] / 2**20:.1f} MiB"
    yield Row(work, f"{large['peak']:.0f} MiB", f"{CAP_MIB} MiB", large["peak"] <= CAP_MIB)


async def _in_a_process(tenths: int) -> dict[str, Any]:
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, str(tenths), stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await child.communicate())[0])


def _caller(user: int) -> Caller:
    seat = Seat()
    return Caller(seat.server, 1, 1, user=user, request=next(_REQUESTS), at=1, manages_server=user == GM)


async def _act(play: Play, user: int, action: Callable[[Scene], Awaitable[Reply]]) -> Reply:
    reply = (await play.act(_caller(user), action)).replies[0]
    assert reply.card.title != "Can't do that", reply.card
    return reply


async def _import(
    play: Play, module: ModuleType, read: Callable[[Scene, Upload], Any], content: bytes
) -> None:
    """As `take_in` does it, and then the button that confirms."""
    upload = Upload(filename="export", content=content)
    found = await play.read(_caller(GM), lambda scene: asyncio.to_thread(read, scene, upload))
    question = await _act(play, GM, lambda scene: module.keep(scene, upload, found))
    await _act(play, GM, lambda scene: module.replace(scene, *map(str, question.controls[0].call.arguments)))


async def _play_a_long_campaign(play: Play, tenths: int) -> None:
    noise = random.Random(1)
    log = PackedLog(
        LedgerLine(at=at, amount=1, reason=f"{noise.getrandbits(208):x} {'for the geese ' * 7}".strip())
        for at in range(LOG_LINES * tenths // 10)
    )

    async def bring_log(scene: Scene) -> None:
        sheet = await scene.work.get(Character, f"{0:018x}")
        sheet.log = scene.new_id()
        scene.work.bulk = log.rows(sheet)

    await play.keep(_caller(GM), bring_log)
    award = partial(experience.award, given=Award(1), party=False, reason=None, character=SHEET)
    for _ in range(AWARDS * tenths // 10):
        await _act(play, GM, award)


async def _timed(steps: dict[str, tuple[float, float]], name: str, work: Awaitable[T]) -> T:
    """A gap between ticks counts for no more than the CPU time spent in it: the rest is other programs'."""
    task, began, held = asyncio.ensure_future(work), time.process_time(), 0.0
    while not task.done():
        wall, cpu = time.perf_counter(), time.process_time()
        await asyncio.wait([task], timeout=0.005)
        held = max(held, min(time.perf_counter() - wall, time.process_time() - cpu))
    steps[name] = (time.process_time() - began, held)
    return task.result()


async def _measure(path: Path, tenths: int) -> dict[str, object]:
    await stock(path, servers=1, sheets_each=limits.SHEETS_PER_SERVER * tenths // 10)
    play, steps = create_bot(path).play, {}
    spare_loaded_objects()
    timed = partial(_timed, steps)
    await play.database.open()
    try:
        await _play_a_long_campaign(play, tenths)
        sheet = await timed("`/sheet export`", _act(play, GM, partial(sheet_file.export, character=SHEET)))
        server = await timed("`/data export scope:server`", _act(play, GM, server_data.export))
        await timed("`/data export`", _act(play, PLAYER, personal_data.export))
        await timed(
            "`/sheet import`, replacing", _import(play, sheet_import, sheet_import.read, sheet.file.content)
        )
        await timed("`/data delete`", _act(play, PLAYER, partial(erasure.delete, asked_at="1")))
        read = partial(server_data.read, play.games)
        await timed("`/data import`, replacing", _import(play, server_data, read, server.file.content))
        await timed("`/data delete scope:server`", _act(play, GM, partial(server_data.delete, asked_at="1")))
    finally:
        await play.database.close()
    return {"steps": steps, "peak": _peak_mebibytes(), "size": len(server.file.content)}


def _peak_mebibytes() -> float:
    """Not from `getrusage`, whose figure a process inherits from its parent."""
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_MIB << 20, CAP_MIB << 20))
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent, prefix=".run-") as folder:
        print(json.dumps(asyncio.run(_measure(Path(folder) / "bench.sqlite3", int(sys.argv[1])))))
