"""The shape of a stored picture."""

import io

from PIL import Image


def proportions(content: bytes) -> float:
    """Its width over its height. Only the header is read."""
    with Image.open(io.BytesIO(content)) as picture:
        return picture.width / picture.height
