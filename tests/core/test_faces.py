"""d10s as the application's emojis, and as digits where those won't do."""

import io
import re

import pytest
from PIL import Image

from bot.dice.source import Die
from bot.rules.cards import Card
from bot.words.dice import dice_line
from cogs.ui import faces
from cogs.ui.embeds import embeds


@pytest.fixture(autouse=True)
def own_emojis(monkeypatch):
    monkeypatch.setattr(faces, "emojis", {})


@pytest.fixture
async def installed(server):
    await faces.install(server.env.bot)


def shown(seen):
    """With each emoji as its kind and number."""
    return re.sub(r"<:d10v\d+(\w+):\d+>", r"\1", seen.text)


async def test_a_pool_shows_hits_misses_and_extra_dice(installed, ann):
    assert "hit10 die3 hit8 extra die1" in shown(await ann("wod roll", pool="3", rolls=[10, 3, 8, 1]))


async def test_only_the_d10s_of_an_expression_get_faces(installed, ann):
    seen = await ann("roll", dice="2d10kh1+1d6+1d100", rolls=[4, 9, 5, 7])
    assert "2d10kh1 out4 die9 + 1d6 [5] + 1d100 [7]" in shown(seen)


async def test_without_the_emojis_dice_are_digits(ann):
    assert "🎲 [10 3 8, extra 1]" in await ann("wod roll", pool="3", rolls=[10, 3, 8, 1])


async def test_typed_text_never_becomes_a_face(installed, ann):
    seen = await ann("roll", dice="1d6", comment="\ufdd7🎲 [10 10]\ufdd7", rolls=[1])
    assert "🎲 [10 10]" in seen


async def test_too_many_for_a_line_or_a_message_are_digits(installed):
    def emojis_in(*pools):
        [page] = embeds(Card("T", lines=[dice_line([Die(7)] * size) for size in pools]))
        return str(page.to_dict()).count("<:")

    assert (emojis_in(30), emojis_in(31, 2), emojis_in(*[30] * 8)) == (30, 2, 0)


async def test_a_failed_upload_stops_at_once_and_the_next_start_finishes_it(server, monkeypatch):
    bot, tried = server.env.bot, []
    create = bot.create_application_emoji

    async def failing_once(*, name, image):
        tried.append(name)
        if len(tried) == 3:
            raise OSError("connection reset")
        return await create(name=name, image=image)

    monkeypatch.setattr(bot, "create_application_emoji", failing_once)
    await faces.install(bot)
    assert (len(tried), faces.emojis) == (3, {})
    await faces.install(bot)
    await faces.install(bot)
    assert (len(tried), len(faces.emojis), len(await bot.fetch_application_emojis())) == (31, 30, 30)


async def test_a_preview_can_have_every_picture(installed):
    pictures = await faces.pictures()
    assert set(pictures) == {str(emoji.id) for emoji in faces.emojis.values()}
    assert len({content for _, content in pictures.values()}) == 30


def test_a_hit_has_another_outline_at_the_size_of_text():
    def outline(die):
        alpha = Image.open(io.BytesIO(faces.drawn(die))).resize((22, 22)).getchannel("A")
        return {index for index, opacity in enumerate(alpha.tobytes()) if opacity > 127}

    hit, miss = outline(Die(7, hit=True)), outline(Die(7))
    assert len(hit ^ miss) > len(miss) / 10
