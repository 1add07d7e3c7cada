"""Keeps forms, so that one that was refused can be opened again as it was filled in, even after a restart."""

import json
from typing import Any

from core.errors import UserError
from core.features.drafts import store
from core.runtime.actor import Actor
from core.runtime.service import Service

Form = dict[str, Any]
"""A form as Discord takes it. Its `custom_id` says which it is."""


class FormDrafts(Service):
    async def note_opened(self, actor: Actor, form: Form) -> None:
        """A submission has the values but not the labels, so those are kept when the form opens."""
        await self._keep(actor, self._ports.new_id(), f"opened:{form['custom_id']}", form)

    async def as_opened(self, actor: Actor, custom_id: str) -> Form | None:
        return await self._find(actor, f"opened:{custom_id}")

    async def keep_filled_in(self, actor: Actor, form: Form) -> int:
        draft_id = self._ports.new_id()
        await self._keep(actor, draft_id, f"filled:{draft_id}", form)
        return draft_id

    async def filled_in(self, actor: Actor, draft_id: int) -> Form:
        if form := await self._find(actor, f"filled:{draft_id}"):
            return form
        raise UserError("I keep what you typed for a day, and that has gone. Please open the form afresh.")

    async def _keep(self, actor: Actor, draft_id: int, subject: str, form: Form) -> None:
        await self._db.write(store.keep, actor, draft_id, subject, json.dumps(form), self._clock())

    async def _find(self, actor: Actor, subject: str) -> Form | None:
        body = await self._db.read(store.latest, actor.id, subject)
        return json.loads(body) if body else None
