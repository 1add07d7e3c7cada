"""The palette and sizes that all pictures share.

Pictures bring their own dark background, so they read the same on Discord's dark and light themes.
"""

Colour = tuple[int, int, int]

WIDTH = 800
MARGIN = 24

# A phone shows a picture about 350 px wide, where SMALL comes out at 10.5 px.
TITLE = 34
BODY = 28
SMALL = 24

BACKGROUND: Colour = (19, 23, 31)
PANEL: Colour = (35, 42, 55)
LINE: Colour = (72, 83, 103)
TEXT: Colour = (244, 246, 250)
MUTED: Colour = (174, 184, 200)
FAINT: Colour = (122, 133, 152)
INK: Colour = (22, 25, 32)

GOLD: Colour = (250, 196, 70)
GREEN: Colour = (62, 196, 138)
BLUE: Colour = (92, 164, 250)
ORANGE: Colour = (247, 146, 72)
RED: Colour = (244, 104, 104)

FELT: Colour = (22, 102, 76)


def blend(base: Colour, other: Colour, share: float) -> Colour:
    """`base` with `share` of `other` mixed in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
