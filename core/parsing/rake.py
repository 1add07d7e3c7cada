"""A cash game's rake as it is typed: `5% cap 0.6bb`."""

import re

from core.errors import UserError
from core.parsing.amounts import Understood, parse_amount, tidy
from core.poker.preflop_solver.game import Rake
from core.text import quote

_LARGEST_SHARE = 0.25
_RAKE = re.compile(
    r"(?P<percent>\d{0,3}[.,]?\d{1,9}) ?%?"
    r"(?:[ ,;/(]+(?:with an? )?(?:(?:cap(?:ped)?|max|up)(?: at| to| of)?:? ?)?"
    r"(?P<cap>[^ ()]{1,30}?(?: ?bb)?)(?: cap| max)?\)?)?",
    re.IGNORECASE,
)


def parse_rake(text: str, big_blind: float) -> Understood[Rake]:
    """The cap is in the table's chips, unless it is marked `bb`.

    >>> parse_rake("5% cap 0.6bb", big_blind=2).value, parse_rake("4.5%, $3 cap", big_blind=2).value
    (Rake(share=0.05, cap=1.2), Rake(share=0.045, cap=3.0))
    """
    text = " ".join(tidy(text).split())
    if text.lower() in ("none", "no", "no rake"):
        return Understood(Rake())
    match = _RAKE.fullmatch(text)
    share = float(match["percent"].replace(",", ".")) / 100 if match else 1
    if match is None or share > _LARGEST_SHARE or (0 < share < 0.01 and "%" not in text):
        raise UserError(f"I can't read {quote(text)} as a rake of up to 25%. Write it like `5% cap 0.6bb`.")
    if not match["cap"]:
        note = "The rake has no cap. Most games have one: add it like `5% cap 0.6bb`."
        return Understood(Rake(share), (note,) * bool(share))
    cap = parse_amount(match["cap"], "rake's cap")
    if cap.value.unit == "%":
        raise UserError("The rake's cap is an amount. Write it like `5% cap 0.6bb`.")
    return Understood(Rake(share, cap.value.value * (big_blind if cap.value.unit else 1)), cap.notes)
