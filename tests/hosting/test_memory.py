"""What keeps the process small."""

import asyncio
import platform

import psutil
import pytest

from bot.host.garbage import return_freed_memory
from bot.rules.modifiers import Modifier


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc needs asking")
async def test_memory_freed_between_what_is_kept_goes_back_to_the_system():
    blocks = [b"x" * 50_000 for _ in range(800)]
    del blocks[::2]
    before = psutil.Process().memory_info().rss
    chore = asyncio.create_task(return_freed_memory())
    await asyncio.sleep(0)
    chore.cancel()
    assert before - psutil.Process().memory_info().rss > 10_000_000


def test_entries_share_their_set_of_given_fields_and_a_changed_copy_leaves_it_alone():
    one, other = Modifier(amount=1), Modifier(amount=2)
    assert one.model_fields_set is other.model_fields_set
    assert one.model_copy(update={"to": "soak"}).model_fields_set == {"amount", "to"}
    assert other.model_fields_set == {"amount"}
