"""Players and their stacks, once read from text or from a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import UserError
from core.parsing.amounts import parse_amounts, tidy
from core.parsing.lists import too_long
from core.parsing.names import player_name
from core.poker.table import MOST_PLAYERS
from core.text import count, quote

HERO_WORDS = "hero|me|you"
HOW = "Type stacks like `5000 3000 2000` or `ann 5000, bob 3000`."

_HERO = re.compile(rf"(?:{HERO_WORDS})(?: .*)?|.*[(\[](?:{HERO_WORDS})[)\]]|.* hero", re.IGNORECASE)


@dataclass(frozen=True)
class StackList:
    stacks: tuple[float, ...]
    """In chips or in big blinds, as each was typed. `in_chips` converts them."""
    names: tuple[str, ...]
    """Empty for a player without one. These are members' words: escape them."""
    in_big_blinds: tuple[bool, ...]
    notes: tuple[str, ...] = ()
    """A sentence for each guess that was made about ambiguous input. The reply must show these."""
    big_blind: int | None = None
    """The index of the player in the big blind, if a pasted hand history shows it."""
    currency: str = ""

    def in_chips(self, big_blind: float) -> tuple[float, ...]:
        """The stacks, with those such as `12bb` multiplied out."""
        pairs = zip(self.stacks, self.in_big_blinds, strict=True)
        return tuple(stack * big_blind if in_bb else stack for stack, in_bb in pairs)

    @property
    def hero(self) -> int | None:
        """The index of the one player marked `hero`, `me` or `you`."""
        marked = [i for i, name in enumerate(self.names) if _HERO.fullmatch(name)]
        return marked[0] if len(marked) == 1 else None

    def find(self, player: str) -> int:
        """The index of a player given by name, by position from 1, by part of a name, or by stack."""
        wanted = player_name(tidy(player)).casefold()
        names = [name.casefold() for name in self.names]
        found = [i for i, name in enumerate(names) if name and name == wanted]
        place = re.fullmatch(r"(?:#|(?:player|seat|p) ?)?(\d{1,4})(?:st|nd|rd|th)?", wanted)
        if not found and place and 1 <= int(place[1]) <= len(names):
            return int(place[1]) - 1
        if not found and self.hero is not None and re.fullmatch(HERO_WORDS, wanted):
            return self.hero
        if not found and (stack := self._with_stack(wanted)) is not None:
            return stack
        if not found and wanted and not wanted.isdecimal():
            found = [i for i, name in enumerate(names) if re.search(rf"(?<!\w){re.escape(wanted)}", name)]
        if len(found) != 1:
            problem = f"fits {count(len(found), 'player')}" if found else "is not one of the players"
            raise UserError(
                f"{quote(player)} {problem}. "
                f"Give a name from the list, or a position from 1 to {len(names):,}."
            )
        return found[0]

    def _with_stack(self, text: str) -> int | None:
        try:
            return self.stacks.index(parse_amounts([text]).value[0].value)
        except (UserError, ValueError):
            return None


@dataclass(frozen=True)
class Entry:
    name: str
    amount: str
    times: int = 1
    trailing: bool = False
    """The name came after the amount."""


def stack_list(entries: Sequence[Entry], fewest: int, notes: Sequence[str] = ()) -> StackList:
    if sum(entry.times for entry in entries) > MOST_PLAYERS:
        raise too_long()
    for entry in entries:
        # In `5000, 3000 oops` the word is more likely a slip than the only name in the list.
        if (
            entry.trailing
            and not _HERO.fullmatch(entry.name)
            and sum(bool(e.name) for e in entries) < max(2, len(entries))
        ):
            raise UserError(f"{quote(entry.name)} is not part of an amount. {HOW}")
    players = [entry for entry in entries for _ in range(entry.times)]
    read = parse_amounts([player.amount for player in players], "stack")
    if len(players) < fewest:
        found = quote(" ".join(f"{player.name} {player.amount}" for player in players))
        problem = f"{found} is only {count(len(players), 'stack')}" if players else "There are no stacks"
        raise UserError(f"{problem}, and this needs at least {fewest}. {HOW}")
    units = {amount.unit for amount in read.value if amount.value}
    if not units and players:
        raise UserError(f"Every stack is zero, so nobody has any chips. {HOW}")
    if "%" in units and len(units) > 1:
        raise UserError("Some stacks are percentages and some are not. Give them all in chips.")
    if "%" in units:
        notes = (*notes, "These are percentages, so each 1% is read as one chip.")
    return StackList(
        tuple(amount.value for amount in read.value),
        tuple(player_name(player.name) for player in players),
        tuple(amount.unit == "bb" for amount in read.value),
        (*notes, *read.notes),
        currency=next((amount.currency for amount in read.value if amount.currency), ""),
    )
