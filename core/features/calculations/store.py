"""What calculators were asked, for the buttons under their replies."""

import base64
import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.calculators.registry import Given
from core.db.database import Tx

KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Calculation:
    id: int
    member_id: int
    calculator: str
    options: Given


async def add(tx: Tx, calculation: Calculation, now: datetime) -> None:
    options = json.dumps(
        calculation.options, default=lambda file: {"base64": base64.b64encode(file).decode()}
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
        name: base64.b64decode(value["base64"]) if isinstance(value, dict) else value
        for name, value in json.loads(row["options"]).items()
    }
    return Calculation(calculation_id, member_id, row["calculator"], options)


async def forget_old(tx: Tx, now: datetime) -> None:
    await tx.run("DELETE FROM calculations WHERE created_at < ?", now - KEPT_FOR)
