"""Portraits: what is kept of an upload, who sees it, and when it goes."""

import io
import random
from base64 import b64encode

import pytest
from PIL import Image

from bot import limits
from bot.errors import RefusalError
from bot.pictures.uploads import SIZES, imported, shrunk
from bot.play import retention
from bot.store.pruning import prune_journal
from tests.sheets.files import as_json, attached, dump, elsewhere, parsed

PORTRAIT = SIZES["portrait"]
RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def plain(colour=RED, mode="RGB", size=(40, 30)):
    return Image.new(mode, size, colour)


def kept(content):
    return Image.open(io.BytesIO(shrunk(content, PORTRAIT)))


def stored(server):
    return sum(kind == "picture" for _, kind, _, _ in server.records())


FACE, OTHER_FACE = ("me.png", saved(plain())), ("me.png", saved(plain(BLUE)))
AND_BLUE = {"save_all": True, "append_images": [plain(BLUE)]}


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (saved(plain((0, 255, 255, 0), "CMYK"), "JPEG"), RED),
        (saved(plain(), "JPEG", progressive=True), RED),
        (saved(plain(0x8000, "I;16")), (128, 128, 128)),
        (saved(plain(1, "1")), (255, 255, 255)),
        (saved(plain((*RED, 128), "RGBA")), (*RED, 128)),
        (saved(plain((200, 128), "LA")), (200, 200, 200, 128)),
        *((saved(plain(), kind, **AND_BLUE), RED) for kind in ("GIF", "PNG", "WEBP", "MPO")),
    ],
    ids=["cmyk", "progressive", "16-bit", "1-bit", "alpha", "grey alpha", "gif", "apng", "webp", "mpo"],
)
def test_every_kind_keeps_the_colour_of_its_first_frame(content, colour):
    picture = kept(content)
    assert picture.getpixel((20, 15)) == pytest.approx(colour, abs=6)
    assert picture.n_frames == 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(kind):
    sideways, exif = plain(size=(1024, 512)), Image.Exif()
    sideways.paste(BLUE, (512, 0, 1024, 512))
    exif[0x0112], exif[0x013B] = 6, "Photographer"
    content = saved(sideways, kind, exif=exif)
    picture = kept(content)
    assert picture.size == (128, 256)
    assert picture.getpixel((64, 20)) == pytest.approx(RED, abs=6)
    assert b"Photographer" in content
    assert b"Photographer" not in shrunk(content, PORTRAIT)


def test_noise_is_squeezed_into_its_weight():
    noise = Image.frombytes("RGBA", (256, 256), random.Random(1).randbytes(4 * 256 * 256))
    assert len(shrunk(saved(noise), PORTRAIT)) <= PORTRAIT.weight


def test_an_imported_picture_is_stripped_too():
    assert b"Someone" not in imported(saved(plain(), "WEBP", xmp=b"Someone"), PORTRAIT)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "isn't a picture"),
        (saved(plain(), "TIFF"), "isn't a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (FACE[1][:60], "cut short"),
        # These two have only a header, so decoding them would have called them damaged.
        (saved(plain(0, "1", (5001, 5000)))[:60], "25 megapixels"),
        (b"GIF89a\xff\xff\xff\xff" + saved(plain(), "GIF")[10:], "25 megapixels"),
        (FACE[1] + bytes(limits.PICTURE_BYTES), "10 MiB"),
    ],
    ids=["empty", "tiff", "heic", "cut", "wide", "vast", "heavy"],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(RefusalError, match=cause):
        shrunk(content, PORTRAIT)


async def test_it_is_shown_removed_and_brought_back(server, pip, ann, bob):
    await bob.refused("sheet portrait", image=FACE, character="Pip")
    await ann.refused("sheet portrait", image=("me.png", b"Hello"))
    _, content = attached(server, await ann("sheet portrait", image=FACE))
    shown = await bob("sheet show", character="Pip")
    assert attached(server, shown)[1] == content
    assert shown.messages[0].embeds[0].thumbnail.url
    await ann("sheet portrait")
    assert not (await ann("sheet show")).messages[0].attachments
    assert "no portrait" in await ann.refused("sheet portrait")
    await ann("undo")
    assert attached(server, await ann("sheet show"))[1] == content
    assert dump(server).count('"content":') == 1


async def test_an_npcs_is_as_secret_as_its_sheet(gm, ann):
    await gm("sheet new", name="Ogre", game="scuffle", npc=True)
    assert (await gm("sheet portrait", image=FACE, character="Ogre")).private
    assert not (await ann.refused("sheet show", character="Ogre")).messages[0].attachments


async def test_it_travels_unchanged_in_every_export(server, pip, gm, ann):
    _, content = attached(server, await ann("sheet portrait", image=FACE))
    far, further = elsewhere(server), elsewhere(server, "chief")
    await far("sheet import", file=attached(server, await ann("sheet export")))
    await further("data import", file=attached(server, await gm("data export", scope="server")))
    for each in (far, further):
        assert attached(server, await each("sheet show", character="Pip"))[1] == content
    assert b64encode(content) in attached(server, await ann("data export"))[1]


async def test_a_file_cannot_bring_what_an_upload_could_not(server, pip, ann):
    document = parsed(attached(server, await ann("sheet export")))
    for text in (
        "not base64",
        b64encode(b"Hello").decode(),
        b64encode(saved(plain(size=(300, 300)))).decode(),
    ):
        file = as_json(document | {"portrait": [text]})
        assert "The portrait in that file" in await ann.refused("sheet import", file=file, name="Twin")


async def test_pictures_give_way_before_sheets_do(server, pip, gm, ann, monkeypatch):
    noise = Image.frombytes("RGB", (256, 256), random.Random(1).randbytes(3 * 256 * 256))
    await ann("sheet portrait", image=("me.png", saved(noise)))
    monkeypatch.setattr(limits, "EXPORT_BYTES", 5000)
    seen = await gm("data export", scope="server")
    assert seen.title == "Server exported, without 1 picture"
    assert len(parsed(attached(server, seen))["characters"]) == 1
    assert "no room for 1 picture" in await ann("data export")


async def test_an_old_one_stays_only_while_undo_could_need_it(server, pip, ann):
    play = server.env.bot.play
    await ann("sheet portrait", image=FACE)
    _, latest = attached(server, await ann("sheet portrait", image=OTHER_FACE))
    await retention.drop_unused_pictures(play)
    assert stored(server) == 2
    await prune_journal(play.database, 2**40)
    await retention.drop_unused_pictures(play)
    assert stored(server) == 1
    assert attached(server, await ann("sheet show"))[1] == latest


async def test_erasure_takes_them_at_once_but_not_anothers_equal(server, pip, gm, ann, bob):
    await bob("sheet new", name="Wren", game="scuffle")
    _, wrens = attached(server, await bob("sheet portrait", image=OTHER_FACE))
    await ann("sheet portrait", image=OTHER_FACE)
    await ann("sheet portrait", image=("me.png", saved(plain((0, 255, 0)))))
    await gm("sheet portrait", image=FACE, character="Pip")
    await gm("init start", game="scuffle")
    await gm("init add", sheet="Pip", name="Double", initiative=3)
    await ann.click(await ann("data delete"), "Delete my data")
    assert stored(server) == 1
    assert attached(server, await bob("sheet show"))[1] == wrens


async def test_it_stays_when_the_sheet_is_redrawn(pip, ann):
    await ann("sheet portrait", image=FACE)
    shown = await ann("sheet show")
    assert (await ann.choose(shown, next(iter(shown.options)))).messages[0].attachments


async def test_a_copy_in_a_fight_has_the_portrait_but_not_the_money(server, gm):
    await gm("sheet import", file=as_json({"format": 2, "game": "scuffle", "name": "Pip", "money": 9}))
    await gm("sheet portrait", image=FACE)
    await gm("init start", game="scuffle")
    await gm("init add", sheet="Pip", name="Double", initiative=3)
    assert (await gm("sheet show", character="Double")).messages[0].attachments
    assert (server.sheet("Pip").money, server.sheet("Double").money) == (9, 0)


async def test_a_foe_made_for_a_fight_keeps_its_own(server, gm, ann):
    await gm("init start", game="scuffle")
    await gm("init add", name="Goose", initiative=1)
    await gm("sheet portrait", image=FACE, character="Goose")
    await retention.drop_unused_pictures(server.env.bot.play)
    await ann.click(await ann("data delete"), "Delete my data")
    assert stored(server) == 1
