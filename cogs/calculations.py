"""A slash command for each calculator, made from its declared options, and the controls under a reply."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import MAX_FORM_FIELD, read_upload, suggestions
from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.calculators.options import Option
from core.calculators.registry import CALCULATORS, Calculator, Given, PasteForm
from core.errors import UserError
from core.features.calculations.service import Calculators
from core.messages.message import action

SlashCommand = app_commands.Command[Any, ..., None]


class CalculatorsCog(commands.Cog):
    def __init__(self, calculators: Calculators, tree: app_commands.CommandTree[Any]) -> None:
        self._calculators = calculators
        for calculator in CALCULATORS.values():
            tree.add_command(self._command(calculator))
            if form := calculator.paste_form:
                setattr(self, f"{calculator.name}_pasted", self._paste_handler(calculator, form))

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
        if not _fit_a_form(calculation.options.get(name) for name in labels):
            raise UserError(f"That is too long for a form. Run `/{calculation.calculator}` again.")
        fields = _fields(CALCULATORS[calculation.calculator], labels, calculation.options)
        await reply.form(f"/{calculation.calculator}", action("calc-correct", calculation_id, names), *fields)

    @route("calc-correct")
    async def correct(self, reply: Reply, calculation_id: int, names: str) -> None:
        await reply.defer(thinking=False)
        changes = {name: form_text(reply, name) or None for name in names.split(",")}
        await reply.update(await self._calculators.correct(reply.actor, calculation_id, changes))

    @route("calc-share")
    async def share(self, reply: Reply, calculation_id: int) -> None:
        reply.require_right_to_post()
        await reply.public(await self._calculators.shared(reply.actor, calculation_id))

    def _command(self, calculator: Calculator) -> SlashCommand:
        options = [option for option in calculator.options.values() if option.slash]
        form = calculator.paste_form
        pasted = next(iter(form.labels)) if form else None

        async def run(interaction: discord.Interaction, **given: Any) -> None:
            reply = Reply.to(interaction)
            if form and pasted and given[pasted] is None and _fit_a_form(given.values()):
                await reply.form(form.title, form.id, *_fields(calculator, form.labels, given, pasted))
            else:
                await self._calculate(reply, calculator, given)

        # discord.py reads a command's options from its signature.
        first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
        vars(run)["__signature__"] = Signature([first, *map(_parameter, options)])
        command: SlashCommand = app_commands.command(
            name=calculator.name,
            description=calculator.summary.rstrip("."),
            extras={"help": "Calculators", "example": f"/{calculator.name} {calculator.example}"},
        )(run)
        app_commands.describe(**{each.name: _description(each, each.name == pasted) for each in options})(
            command
        )
        for option in options:
            _offer_values(command, option)
        return command

    def _paste_handler(self, calculator: Calculator, form: PasteForm) -> Callable[[Reply], Awaitable[None]]:
        @route(form.id)
        async def pasted(reply: Reply) -> None:
            await self._calculate(
                reply, calculator, {name: form_text(reply, name) or None for name in form.labels}
            )

        return pasted

    async def _calculate(self, reply: Reply, calculator: Calculator, typed: Mapping[str, Any]) -> None:
        await reply.defer()
        given = {
            name: await read_upload(value) if isinstance(value, discord.Attachment) else value
            for name, value in typed.items()
        }
        await reply.private(await self._calculators.calculate(reply.actor, calculator.name, given))


def _parameter(option: Option) -> Parameter:
    annotation = discord.Attachment if option.type is bytes else option.type
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=option.default, annotation=annotation)


def _description(option: Option, is_pasted: bool) -> str:
    if is_pasted:
        return f"{option.help}. Leave it out to paste several lines"
    return (
        option.help
        if option.required or option.default is None
        else f"{option.help} ({option.default} if left out)"
    )


def _offer_values(command: SlashCommand, option: Option) -> None:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggestions([each for each in option.suggestions if each.startswith(typed.strip().casefold())])

    if option.choices:
        app_commands.choices(**{option.name: suggestions(list(option.choices))})(command)
    if option.suggestions:
        command.autocomplete(option.name)(complete)


def _fit_a_form(values: Iterable[object]) -> bool:
    """A form has no room for a file, or for a text beyond Discord's limit."""
    return not any(isinstance(each, discord.Attachment) or len(str(each)) > MAX_FORM_FIELD for each in values)


def _fields(
    calculator: Calculator, labels: Mapping[str, str], given: Given, needed: str = ""
) -> Iterable[discord.ui.TextInput[Any]]:
    for name, label in labels.items():
        option = calculator.options[name]
        yield discord.ui.TextInput(
            label=label,
            custom_id=name,
            style=discord.TextStyle.paragraph if option.multiline else discord.TextStyle.short,
            required=option.required or name == needed,
            default=str(given.get(name) or "") or None,
        )
