"""The process that plays a forecast: a job comes in on stdin, and its reply goes out on stdout."""

import pickle
import sys
import time
from dataclasses import replace

from bot.games import GAMES
from bot.play.forecast import card
from bot.play.forecast.job import Job
from bot.play.replies import Reply
from bot.rules.fight.forecast import forecast


def work(job: Job, seconds: float) -> Reply:
    game = next(each for each in GAMES if each.key == job.game)
    if job.homebrew:
        game = replace(game, book=game.book.with_homebrew(job.homebrew))
    start = time.monotonic()
    result = forecast(game, job.setup, lambda: (time.monotonic() - start) / seconds)
    return card.reply(job, result, game.combat.round_name)


if __name__ == "__main__":
    pickle.dump(work(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)  # noqa: S301 (from the bot itself)
