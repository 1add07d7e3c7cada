"""Forms as Discord's JSON: laying one out, reading a submission, and filling one in again."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, cast

import discord
from discord import ComponentType

from core.features.drafts.service import Form

_CHOSEN_FROM_A_LIST = (ComponentType.select, ComponentType.radio_group, ComponentType.checkbox_group)


class _Prepared(discord.ui.Modal):
    def __init__(self, form: Form) -> None:
        super().__init__(title=form["title"], custom_id=form["custom_id"])
        self._components: list[dict[str, Any]] = form["components"]
        # discord.py keeps no stopped form. A submission finds its handler by id alone: see `routes`.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components


def as_modal(form: Form) -> discord.ui.Modal:
    return _Prepared(form)


def laid_out(title: str, action: str, items: Iterable[discord.ui.Item[Any]]) -> Form:
    """A bare text input is put in a label: discord.py would use an action row, which is deprecated."""
    components = []
    for item in items:
        component = dict(item.to_component_dict())
        if isinstance(item, discord.ui.TextInput):
            label = component.pop("label")
            component = {"type": ComponentType.label.value, "label": label, "component": component}
        components.append(component)
    return {"title": title, "custom_id": action, "components": components}


def _fields(components: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Those that take input. A form that an older release opened has them in action rows."""
    for component in components:
        if "custom_id" in component:
            yield component
        yield from _fields(component.get("components", ()))
        yield from _fields([component["component"]] if "component" in component else ())


def submitted(interaction: discord.Interaction) -> dict[str, dict[str, Any]]:
    """The fields of a submitted form, by id."""
    return {field["custom_id"]: field for field in _fields(_data(interaction)["components"])}


def typed_text(interaction: discord.Interaction) -> str:
    fields = submitted(interaction).items()
    return "\n\n".join(f"{name}:\n{field['value']}" for name, field in fields if field.get("value"))


def uploads(interaction: discord.Interaction) -> list[discord.Attachment]:
    """The files in a submitted form. discord.py builds these only for a form that it keeps in memory."""
    files = _data(interaction).get("resolved", {}).get("attachments", {})
    return [discord.Attachment(data=file, state=interaction._state) for file in files.values()]


def filled_in(form: Form, interaction: discord.Interaction) -> Form:
    """The form with the submission's values as its defaults. Discord cannot do that for a file."""
    form, given = deepcopy(form), submitted(interaction)
    for field in _fields(form["components"]):
        answer, kind = given.get(field["custom_id"], {}), ComponentType(field["type"])
        value = answer.get("value")
        values = answer.get("values") or ([value] if value else [])
        if kind is ComponentType.text_input:
            field.pop("value", None)
            field |= {"value": value} if value else {}
        elif kind is ComponentType.checkbox:
            field["default"] = bool(value)
        elif kind in _CHOSEN_FROM_A_LIST:
            for option in field["options"]:
                option["default"] = option["value"] in values
        elif kind is not ComponentType.file_upload:
            field["default_values"] = [{"id": each, "type": _kind_of(each, interaction)} for each in values]
    return form


def _kind_of(chosen_id: str, interaction: discord.Interaction) -> str:
    resolved = _data(interaction).get("resolved", {})
    return next((kind for kind in ("role", "channel") if chosen_id in resolved.get(f"{kind}s", ())), "user")


def _data(interaction: discord.Interaction) -> Mapping[str, Any]:
    return cast(Mapping[str, Any], interaction.data)
