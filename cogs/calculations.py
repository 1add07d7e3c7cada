"""A slash command for each calculator, made from its declared options, and the controls under a reply."""

from collections.abc import Iterable, Mapping
from functools import partial
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.ui import TextInput

from cogs.interactions.mentions import with_mentions_named
from cogs.interactions.options import MAX_FORM_FIELD, read_upload, suggestions
from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.calculators.options import Option
from core.calculators.registry import CALCULATORS, Calculator, Given, PasteForm
from core.errors import UserError
from core.features.calculations.service import Calculators
from core.messages.message import action


class CalculatorsCog(commands.Cog):
    def __init__(self, calculators: Calculators, tree: app_commands.CommandTree[Any]) -> None:
        self._calculators = calculators
        for calculator in CALCULATORS.values():
            tree.add_command(self._command(calculator))
            if form := calculator.paste_form:
                setattr(self, form.id, route(form.id)(partial(self._pasted, calculator.name, form)))

    @route("calc")
    async def follow_up(self, reply: Reply, calculation_id: int, index: int) -> None:
        await reply.defer(thinking=False)
        await reply.update(await self._calculators.follow_up(reply.actor, calculation_id, index))

    @route("calc-menu")
    async def further_menu(self, reply: Reply, calculation_id: int, _menu: int, index: int) -> None:
        await self.follow_up(reply, calculation_id, index)

    @route("calc-form")
    async def open_correction(self, reply: Reply, calculation_id: int, names: str) -> None:
        calculation = await self._calculators.recall(reply.actor, calculation_id)
        labels = {name: name.replace("_", " ").capitalize() for name in names.split(",")}
        fields = _fields(CALCULATORS[calculation.calculator], labels, calculation.options)
        await reply.form(f"/{calculation.calculator}", action("calc-correct", calculation_id, names), *fields)

    @route("calc-correct")
    async def correct(self, reply: Reply, calculation_id: int, names: str) -> None:
        await reply.defer(thinking=False)
        changes = _filled_in(reply, names.split(","))
        await reply.update(await self._calculators.correct(reply.actor, calculation_id, changes))

    @route("calc-share")
    async def share(self, reply: Reply, calculation_id: int) -> None:
        await reply.public(lambda: self._calculators.shared(reply.actor, calculation_id))

    def _command(self, calculator: Calculator) -> app_commands.Command[Any, ..., None]:
        options = [option for option in calculator.options.values() if option.slash]
        form = calculator.paste_form
        pasted = next(iter(form.labels)) if form else ""

        async def run(interaction: discord.Interaction, **given: Any) -> None:
            reply = Reply.to(interaction)
            typed = {each.name for each in options if given[each.name] != each.default}
            # The form would lose an option that it has no field for.
            if form and pasted not in typed and typed <= form.labels.keys():
                await reply.form(form.title, form.id, *_fields(calculator, form.labels, given, pasted))
            else:
                await self._calculate(reply, calculator.name, given)

        # discord.py reads a command's options from its signature.
        first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
        vars(run)["__signature__"] = Signature([first, *map(_parameter, options)])
        app_commands.describe(**{each.name: _description(each, pasted) for each in options})(run)
        app_commands.choices(**{each.name: suggestions([*each.choices]) for each in options if each.choices})(
            run
        )
        app_commands.autocomplete(**{each.name: _completer(each) for each in options if each.suggestions})(
            run
        )
        extras = {"help": "Calculators", "example": f"/{calculator.name} {calculator.example}"}
        summary = calculator.summary.rstrip(".")
        return app_commands.command(name=calculator.name, description=summary, extras=extras)(run)

    async def _pasted(self, calculator: str, form: PasteForm, reply: Reply) -> None:
        await self._calculate(reply, calculator, _filled_in(reply, form.labels))

    async def _calculate(self, reply: Reply, calculator: str, typed: Mapping[str, Any]) -> None:
        await reply.defer()
        typed = await with_mentions_named(reply.interaction, typed)
        given = {
            name: await read_upload(value) if isinstance(value, discord.Attachment) else value
            for name, value in typed.items()
        }
        await reply.private(await self._calculators.calculate(reply.actor, calculator, given))


def _parameter(option: Option) -> Parameter:
    annotation = discord.Attachment if option.type is bytes else option.type
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=option.default, annotation=annotation)


def _description(option: Option, pasted: str) -> str:
    default = "" if option.required or option.default is None else f" ({option.default} if left out)"
    return option.help + (". Leave it out to paste several lines" if option.name == pasted else default)


def _completer(option: Option) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggestions([each for each in option.suggestions if each.startswith(typed.strip().casefold())])

    return complete


def _fields(
    calculator: Calculator, labels: Mapping[str, str], given: Given, needed: str = ""
) -> Iterable[Any]:
    for name, label in labels.items():
        option, text = calculator.options[name], str(given.get(name) or "")
        if len(text) > MAX_FORM_FIELD:
            raise UserError(f"`{name}` is too long for a form. Type every option in `/{calculator.name}`.")
        style = discord.TextStyle.paragraph if option.multiline else discord.TextStyle.short
        required = option.required or name == needed
        yield TextInput(label=label, custom_id=name, style=style, required=required, default=text or None)


def _filled_in(reply: Reply, names: Iterable[str]) -> Given:
    return {name: form_text(reply, name) or None for name in names}
