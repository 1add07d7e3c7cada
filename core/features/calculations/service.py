"""Running a calculator for a member, and the buttons under its reply."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from importlib import import_module

from core.answers.store import listing, members
from core.db.database import Tx
from core.errors import UserError
from core.features.calculations import store
from core.features.calculations.store import Calculation, Options
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import Report
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.text import escape

MAY_TAKE_SECONDS = frozenset({"icm", "equity", "pushfold"})


def can_be_queued(calculation: Calculation) -> bool:
    """Whether it describes a decision that the daily could ask."""
    calculator = calculation.calculator
    return calculator == "potodds" or (calculator == "pushfold" and bool(calculation.options.get("hand")))


def run_calculator(calculator: str, options: Options) -> Report:
    """Imported here, in the worker, so that the bot's own process never loads the engines' tables."""
    calculate: Callable[..., Report] = import_module(f"core.calculators.{calculator}").calculate
    return calculate(**options)


class Calculators:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def calculate(self, actor: Actor, calculator: str, options: Options) -> Message:
        given = {name: value for name, value in options.items() if value is not None}
        calculation = Calculation(self._ports.new_id(), actor.id, calculator, given)
        report = await self._report(calculation)
        await self._ports.db.write(_keep, actor, calculation, self._ports.clock())
        return _with_controls(calculation, report, actor)

    async def follow_up(self, actor: Actor, calculation_id: int, index: int) -> Message:
        calculation = await self.recall(actor, calculation_id)
        report = await self._report(calculation)
        followups = (*report.buttons, *report.menu)
        if not 0 <= index < len(followups):
            raise UserError(f"That choice is no longer offered. Run `/{calculation.calculator}` again.")
        changed = {**calculation.options, **followups[index].changes}
        return await self.calculate(actor, calculation.calculator, changed)

    async def shared(self, actor: Actor, calculation_id: int) -> Message:
        calculation = await self.recall(actor, calculation_id)
        is_hidden = await self._ports.db.read(listing.is_hidden, actor.id)
        credit = f"{'A member' if is_hidden else escape(actor.name)} shared `/{calculation.calculator}`:"
        return Message(await self._report(calculation), text=credit)

    async def recall(self, actor: Actor, calculation_id: int) -> Calculation:
        calculation = await self._ports.db.read(store.get, calculation_id, actor.id)
        if calculation is None:
            raise UserError("That result is over 30 days old, or is not yours. Run the command again.")
        return calculation

    async def _report(self, calculation: Calculation) -> Report:
        workers = self._ports.workers
        run = workers.heavy if calculation.calculator in MAY_TAKE_SECONDS else workers.quick
        job = partial(run_calculator, calculation.calculator, dict(sorted(calculation.options.items())))
        return await run(calculation.member_id, job, cache=True)


async def _keep(tx: Tx, actor: Actor, calculation: Calculation, now: datetime) -> None:
    await members.remember(tx, actor)
    await store.add(tx, calculation, now)


def _with_controls(calculation: Calculation, report: Report, actor: Actor) -> Message:
    rows: list[tuple[Button, ...] | Menu] = []
    if report.buttons:
        rows.append(
            tuple(
                Button(followup.label, action("calc", calculation.id, index), enabled=followup.enabled)
                for index, followup in enumerate(report.buttons)
            )
        )
    if report.menu:
        choices = tuple(
            Choice(followup.label, str(index), followup.selected)
            for index, followup in enumerate(report.menu, start=len(report.buttons))
        )
        rows.append(Menu("Show another", action("calc", calculation.id), choices))
    if actor.guild_id is not None:
        buttons = [Button("Share in channel", action("calc-share", calculation.id))]
        if actor.is_admin and can_be_queued(calculation):
            buttons.append(Button("Queue as a daily", action("calc-queue", calculation.id)))
        rows.append(tuple(buttons))
    return Message(report, rows=tuple(rows))
