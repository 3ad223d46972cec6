"""The menus and buttons under a sheet."""

from bot.play import from_sheet
from bot.play.characters.sheet_controls import POINTS, ROLL, SHOW
from cogs.ui.base import Cog


class SheetControls(Cog):
    controls = {ROLL: from_sheet.roll, SHOW: from_sheet.show, POINTS: from_sheet.points}


setup = SheetControls.setup
