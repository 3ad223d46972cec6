from benchmarks.crashes import BLOWS, TABLES, crash


async def test_a_killed_bot_loses_nothing_that_it_answered(tmp_path):
    tally = await crash(tmp_path, kills=3)
    assert tally["answered"] >= 3
    assert tally.total() == 3 * TABLES * BLOWS
