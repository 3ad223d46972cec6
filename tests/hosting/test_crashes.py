from benchmarks.crashes import KINDS, ROUNDS, TABLES, crash


async def test_a_killed_bot_loses_nothing_that_it_answered(tmp_path):
    tally = await crash(tmp_path, kills=2)
    assert tally["answered"] >= 2
    assert tally.total() == 2 * TABLES * ROUNDS * len(KINDS)
