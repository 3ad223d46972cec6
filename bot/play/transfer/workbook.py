"""The rows of an `.xlsx` workbook: every tab that is in sight, with its formulas' last results."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import closing

from bot import limits
from bot.errors import RefusalError
from bot.play.transfer import cells
from bot.play.transfer.documents import mebibytes

_MOST_CELLS_VISITED = 500_000
"""Empty ones count too: a tiny file can claim a cell in the millionth row."""


def read_rows(content: bytes, advice: str) -> list[list[str]]:
    try:
        _check_size(content)
        return cells.tidy_rows(_rows(content))
    except RefusalError:
        raise
    except Exception:  # noqa: BLE001 (openpyxl has no one error for a file that it can't read)
        raise RefusalError(
            f"That isn't a text file, nor a workbook that I can read. "
            f"Save a spreadsheet as .xlsx or CSV. {advice}"
        ) from None


def _check_size(content: bytes) -> None:
    """No part is ever unpacked past the size that it declares."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > limits.WORKBOOK_UNPACKED_BYTES:
        raise RefusalError(
            f"That file is too big: unpacked, it is over {mebibytes(limits.WORKBOOK_UNPACKED_BYTES)}. "
            "Save the character's tab as CSV."
        )


def _rows(content: bytes) -> Iterator[list[str]]:
    from openpyxl import load_workbook  # noqa: PLC0415 (slow to import, and seldom needed)

    visited = 0
    with closing(
        load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    ) as book:
        for tab in book.worksheets:
            # Some programs write a tab's size wrongly.
            tab.reset_dimensions()
            for row in tab.iter_rows(values_only=True) if tab.sheet_state == "visible" else ():
                if (visited := visited + len(row) + 1) > _MOST_CELLS_VISITED:
                    raise cells.too_long()
                if any(value is not None for value in row):
                    yield ["" if value is None else str(value) for value in row]
