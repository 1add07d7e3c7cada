"""Running a calculator for a member, and the buttons under its reply."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import TypeVar

from pydantic import ValidationError

from core.answers.store import listing, members
from core.calculators.registry import CALCULATORS, Calculator, Given
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.errors import UserError
from core.features.calculations import store
from core.features.calculations.store import Calculation
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import Report
from core.parsing.stack_file import read_stack_file
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.text import escape

T = TypeVar("T")

_BUTTONS_A_ROW = 5


class Calculators(Service):
    async def calculate(self, actor: Actor, calculator: str, options: Given) -> Message:
        given: dict[str, object] = {name: value for name, value in options.items() if value is not None}
        for name, option in CALCULATORS[calculator].options.items():
            if option.required and name not in given:
                raise UserError(f"`{name}` cannot be left empty. {option.help}.")
        for name, value in given.items():
            if isinstance(value, bytes):
                given[name] = await self._ports.workers.heavy(actor.id, partial(read_stack_file, value))
        calculation = Calculation(self._ports.new_id(), actor.id, calculator, given)
        report = await self._report(calculation)
        await self._db.write(_keep, actor, calculation, self._clock())
        return _with_controls(calculation, report, actor)

    async def follow_up(self, actor: Actor, calculation_id: int, index: int) -> Message:
        calculation = await self.recall(actor, calculation_id)
        report = await self._report(calculation)
        followups = (*report.menu, *report.buttons)
        if not 0 <= index < len(followups):
            raise UserError(f"That choice is no longer offered. Run `/{calculation.calculator}` again.")
        if (chosen := followups[index]).calculator:
            return await self.calculate(actor, chosen.calculator, chosen.changes)
        return await self.calculate(actor, calculation.calculator, {**calculation.options, **chosen.changes})

    async def correct(self, actor: Actor, calculation_id: int, changes: Given) -> Message:
        calculation = await self.recall(actor, calculation_id)
        return await self.calculate(actor, calculation.calculator, {**calculation.options, **changes})

    async def question(self, actor: Actor, calculation_id: int) -> Scenario:
        """The calculation as a graded question with no id yet."""
        calculation = await self.recall(actor, calculation_id)
        if not CALCULATORS[calculation.calculator].can_be_question(calculation.options):
            kinds = (
                f"a `/{each.name}` result" + "".join(f" with a `{name}`" for name in each.question_needs)
                for each in CALCULATORS.values()
                if each.question_needs is not None
            )
            raise UserError(f"Only {', or '.join(kinds)}, can be queued.")
        return await self._in_worker(
            _question, calculation, solves=CALCULATORS[calculation.calculator].staged
        )

    async def poll_question(self, actor: Actor, calculation_id: int) -> Scenario:
        calculation = await self.recall(actor, calculation_id)
        if not CALCULATORS[calculation.calculator].can_be_poll:
            raise UserError("Only a `/spot` result can be put to the group.")
        return await self._in_worker(_question, calculation, solves=True)

    async def shared(self, actor: Actor, calculation_id: int) -> Message:
        calculation = await self.recall(actor, calculation_id)
        is_hidden = await self._db.read(listing.is_hidden, actor.id)
        credit = f"{'A member' if is_hidden else escape(actor.name)} shared `/{calculation.calculator}`:"
        return Message(await self._report(calculation), text=credit)

    async def recall(self, actor: Actor, calculation_id: int) -> Calculation:
        calculation = await self._db.read(store.get, calculation_id, actor.id)
        if calculation is None:
            raise UserError(
                "That result is over 30 days old, has made way for your newer ones, or is not yours. "
                "Run the command again."
            )
        return calculation

    async def _report(self, calculation: Calculation) -> Report:
        if not CALCULATORS[calculation.calculator].staged:
            return await self._in_worker(Calculator.run, calculation)
        results: tuple[object, ...] = ()
        while True:
            stage = await self._in_worker(partial(Calculator.next_stage, results=results), calculation)
            if isinstance(stage, Report):
                return stage
            results += (await self._ports.workers.heavy(calculation.member_id, stage, cache=True),)

    async def _in_worker(
        self, work: Callable[[Calculator, Given], T], calculation: Calculation, solves: bool = False
    ) -> T:
        calculator, workers = CALCULATORS[calculation.calculator], self._ports.workers
        run = workers.heavy if solves or calculator.is_heavy(calculation.options) else workers.quick
        # Sorted, so that the same options in any order are one job to the cache.
        job = partial(work, calculator, dict(sorted(calculation.options.items())))
        return await run(calculation.member_id, job, cache=True)


def _question(calculator: Calculator, given: Given) -> Scenario:
    try:
        return calculator.question(given)
    except ValidationError:
        raise UserError(
            "That spot takes more words than a daily can hold. Try fewer locks or smaller numbers."
        ) from None


async def _keep(tx: Tx, actor: Actor, calculation: Calculation, now: datetime) -> None:
    await members.remember(tx, actor)
    await store.add(tx, calculation, now)


def _with_controls(calculation: Calculation, report: Report, actor: Actor) -> Message:
    """A follow-up is known by its index among the menu choices and then the buttons.

    In that order, a calculator can gain a button without moving the choices of replies already posted.
    """
    buttons = []
    for index, followup in enumerate(report.buttons, start=len(report.menu)):
        name, argument = ("calc-form", ",".join(followup.form)) if followup.form else ("calc", str(index))
        buttons.append(
            Button(followup.label, action(name, calculation.id, argument), enabled=followup.enabled)
        )
    rows: list[tuple[Button, ...] | Menu] = [
        tuple(buttons[start : start + _BUTTONS_A_ROW]) for start in range(0, len(buttons), _BUTTONS_A_ROW)
    ]
    menus = groupby(enumerate(report.menu), key=lambda each: each[1].placeholder)
    for number, (placeholder, menu) in enumerate(menus):
        choices = tuple(Choice(followup.label, str(index), followup.selected) for index, followup in menu)
        # Discord refuses two controls with the same id.
        name = action("calc-menu", calculation.id, number) if number else action("calc", calculation.id)
        rows.append(Menu(placeholder, name, choices))
    if actor.guild_id is not None or actor.bot_is_guest:
        buttons = [Button("Share in channel", action("calc-share", calculation.id))]
        if actor.guild_id is not None and CALCULATORS[calculation.calculator].can_be_poll:
            buttons.insert(0, Button("Ask the group", action("calc-ask", calculation.id)))
        can_be_question = CALCULATORS[calculation.calculator].can_be_question(calculation.options)
        if actor.is_admin and can_be_question and report.can_be_queued:
            buttons.append(Button("Queue as a daily", action("calc-queue", calculation.id)))
        rows.append(tuple(buttons))
    return Message(report, rows=tuple(rows))
