"""Reading a finished picture back."""

from io import BytesIO

import numpy as np
from PIL import Image

# The PNG's palette moves a colour by up to this much in each channel.
_TOLERANCE = 10


def pixels(picture, box=None):
    """[y, x, channel], of the whole picture or of one box."""
    image = np.asarray(Image.open(BytesIO(picture.png)).convert("RGB"), dtype=int)
    if box is None:
        return image
    return image[round(box.top) : round(box.bottom), round(box.left) : round(box.right)]


def coloured(area, colour):
    """[y, x]: where the area has this colour."""
    return np.abs(area - colour).max(axis=-1) <= _TOLERANCE
