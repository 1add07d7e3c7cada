"""What a typed hand is played for: chips, prizes or bounties."""

from dataclasses import replace

from core.errors import UserError
from core.parsing.amounts import Amount, Understood, parse_amount, parse_count, typed
from core.parsing.payouts import parse_payouts
from core.parsing.tournament import with_stakes
from core.parsing.typed_hand.setting import Setting
from core.parsing.typed_hand.story import Story
from core.poker.payouts import MOST_ENTRANTS
from core.poker.table import MOST_PLAYERS, Table
from core.text import count, number, quote

_USUAL_EVENT = "mtt-200"
_SHARE_PAID = 0.15
_SMALLEST_EVENT = 4
"""In places paid. The presets that pay fewer are sit-and-gos."""


def read_field(story: Story, payouts: str | None) -> Understood[tuple[str | None, int | None]]:
    """The payouts as text, and how many players are left. The `payouts` option outranks the hand's own."""
    games, notes = story.games, list[str]()
    payouts = payouts or story.setting("payouts", "list") or story.setting("payouts", "blinds") or None
    left, paid = (
        parse_count(story.setting(kind, "count"), f"number {kind}") if kind in story.settings else None
        for kind in ("left", "paid")
    )
    if "chips" in games and not payouts:
        return Understood((None, left))
    if not payouts and "satellite" in games:
        if not paid:
            raise UserError("A satellite needs its seats and players. Add them, like `10 seats, 12 left`.")
        payouts = f"{paid} seats"
    if payouts:
        read = parse_payouts(payouts)
        notes += read.notes
        if paid and paid != len(read.prizes):
            notes.append(
                f"The payouts have {count(len(read.prizes), 'place')}, so `{paid} paid` is not used."
            )
    if not payouts and (paid or games & {"bubble", "final", "sng"}):
        if not paid and left and "bubble" in games:
            paid = left - 1
        usual = "sng" if "sng" in games else _USUAL_EVENT
        payouts = f"mtt-{min(max(round(paid / _SHARE_PAID), 2), MOST_ENTRANTS)}" if paid else usual
        prizes = parse_payouts(payouts).prizes
        shape = "/".join(number(prize, 0) for prize in prizes[:_SMALLEST_EVENT]) + "…" * (len(prizes) > 4)
        notes.append(f"A usual ladder that pays {count(len(prizes), 'place')}: {shape}%.")
    if payouts and left is None and "bubble" in games:
        left = len(parse_payouts(payouts).prizes) + 1
        notes.append(f"{left} left, one from the money.")
    if paid and left is None and "final" not in games:
        raise UserError(
            f"With {paid:,} paid, I need to know how many are left. Add it, like `{paid + 5} left`."
        )
    return Understood((payouts, left), tuple(notes))


def with_typed_stakes(setting: Setting, payouts: str | None, left: int | None) -> Understood[Table]:
    story, table = setting.story, setting.table
    notes = []
    if payouts:
        average = story.setting("average", "amount")
        mean = f"{typed(setting.big_blinds(average, 'average stack'))}bb" if average else None
        if left is not None and not table.seats <= left <= MOST_PLAYERS:
            raise UserError(f"With {table.seats} seats, from {table.seats} to {MOST_PLAYERS:,} can be left.")
        table = with_stakes(table, payouts=payouts, left=left or table.seats, average=mean).table
        if table.others:
            notes.append(
                f"The {len(table.others):,} at other tables have {number(table.others[0], 1)}bb each."
            )
        elif left is None:
            notes.append(f"These {table.seats} are the only players left.")
    elif not setting.is_cash and "chips" not in story.games:
        notes.append("A tournament, with no ICM.")
    if not payouts and "average" in story.settings:
        notes.append("Without payouts, the average stack changes nothing.")
    if story.bounties or story.games & {"progressive", "plain"}:
        bounties = _with_bounties(setting, table, payouts)
        return Understood(bounties.value, (*notes, *bounties.notes))
    return Understood(table, tuple(notes))


def _with_bounties(setting: Setting, table: Table, payouts: str | None) -> Understood[Table]:
    story = setting.story
    progressive = "plain" not in story.games or "progressive" in story.games
    known: dict[int, Amount] = {}
    worths = [(player, text) for player, text in story.bounties if text.endswith("bb")]
    for player, text in worths or story.bounties:
        amount = parse_amount(text, "bounty").value
        seat = setting.seat(player) if player else _target(setting)
        if amount.unit == "%" or not amount.value or known.setdefault(seat, amount) != amount:
            raise UserError(
                f"I can't use the bounty {quote(text)}. Give each seat one, like `CO $50 bounty`."
            )
    if any(amount.unit for amount in known.values()):
        only = "Only bounties in big blinds count, each as what its knockout is worth in all."
        return Understood(_worth_big_blinds(table, known), (only,))
    players = table.seats + len(table.others)
    usual = min((amount.value for amount in known.values()), default=(table.prize_money or players) / players)
    heads = [known[seat].value if seat in known else usual for seat in range(table.seats)]
    is_money = any(amount.currency for amount in known.values())
    in_percent = bool(payouts and parse_payouts(payouts).percentages)
    table = replace(
        table, bounties=tuple(heads), other_bounties=usual * len(table.others), progressive=progressive
    )
    notes = []
    if in_percent and (is_money or known):
        scale = table.bounty_money / table.prize_money
        table = replace(table, payouts=tuple(scale * prize for prize in table.payouts))
    if not (payouts and known) or in_percent:
        notes.append("The bounties add up to as much as the prizes.")
    target = _target(setting)
    worth = number(table.in_big_blinds(table.knockouts[target]), 1)
    alike = "Equal bounties" if len(set(heads)) == 1 else f"Other bounties of {number(usual)}"
    paid = "half is paid at once" if progressive else "all is paid at once"
    fix = "" if payouts else f" To set that, type `{table.names[target]} bounty worth 8bb`."
    notes.append(f"{alike}; {paid}. {table.names[target]}'s is then worth {worth}bb.{fix}")
    return Understood(table, tuple(notes))


def _worth_big_blinds(table: Table, known: dict[int, Amount]) -> Table:
    """One prize, sized so that a unit of money is a big blind."""
    if table.payouts or not all(amount.unit for amount in known.values()):
        raise UserError("A bounty in big blinds cannot be mixed with money. Give them all like `$50 bounty`.")
    heads = tuple(known[seat].value if seat in known else 0 for seat in range(table.seats))
    if sum(heads) >= table.chips_in_play:
        raise UserError("The bounties cannot be worth more than all the chips at the table. Check them.")
    return replace(table, bounties=heads, progressive=False, payouts=(table.chips_in_play - sum(heads),))


def _target(setting: Setting) -> int:
    """The opponent whom the hand is about: the last to go all-in or to act, or else a blind."""
    acts = sorted(setting.story.preflop_acts, key=lambda act: (act.verb == "shove", act.verb != "fold"))
    last = len(setting.names) - 1
    seats = [last - 1, last, *(setting.seat(act.player) for act in acts if act.player)]
    return next(seat for seat in reversed(seats) if seat != setting.hero)
