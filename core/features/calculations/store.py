"""What calculators were asked, for the buttons under their replies."""

import base64
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter

from core.db.database import Tx
from core.errors import UserError
from core.parsing.stack_list import StackList

KEPT_FOR = timedelta(days=30)
MOST_KEPT = 200
MOST_CHARACTERS = 2_000_000
"""Of all that one member has kept. A field of 2,000 named players takes about 60,000."""

_STACK_LIST = TypeAdapter(StackList)


@dataclass(frozen=True)
class Calculation:
    id: int
    member_id: int
    calculator: str
    options: Mapping[str, Any]
    """A file is held as the `StackList` that was read from it."""


async def add(tx: Tx, calculation: Calculation, now: datetime) -> None:
    """It may push out the member's oldest."""
    options = json.dumps(calculation.options, default=lambda players: {"players": asdict(players)})
    if len(options) > MOST_CHARACTERS // 2:
        raise UserError("That is too much text for me to keep. Shorten the players' names.")
    await tx.run(
        """DELETE FROM calculations WHERE id IN (SELECT id FROM (
               SELECT id, COUNT(*) OVER newer AS place, SUM(LENGTH(options)) OVER newer AS characters
               FROM calculations WHERE member_id = ? WINDOW newer AS (ORDER BY created_at DESC, id)
           ) kept WHERE place >= ? OR characters > ?)""",
        calculation.member_id,
        MOST_KEPT,
        MOST_CHARACTERS - len(options),
    )
    await tx.run(
        "INSERT INTO calculations (id, member_id, calculator, options, created_at) VALUES (?, ?, ?, ?, ?)",
        calculation.id,
        calculation.member_id,
        calculation.calculator,
        options,
        now,
    )


async def get(tx: Tx, calculation_id: int, member_id: int) -> Calculation | None:
    row = await tx.one("SELECT * FROM calculations WHERE id = ? AND member_id = ?", calculation_id, member_id)
    if row is None:
        return None
    options = {
        name: _file(value) if isinstance(value, dict) else value
        for name, value in json.loads(row["options"]).items()
    }
    return Calculation(calculation_id, member_id, row["calculator"], options)


def _file(kept: dict[str, Any]) -> StackList | bytes:
    """The first release kept the file itself."""
    return (
        base64.b64decode(kept["base64"]) if "base64" in kept else _STACK_LIST.validate_python(kept["players"])
    )


async def forget_old(tx: Tx, now: datetime) -> None:
    await tx.run("DELETE FROM calculations WHERE created_at < ?", now - KEPT_FOR)
