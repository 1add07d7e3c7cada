"""The wording of an ICM result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from core.messages.amounts import amount_column, amount_text, reading_notes, short_amount
from core.messages.layout import fitted_table
from core.messages.report import Download, Followup, Report, Section, Table
from core.parsing.payouts import Payouts
from core.parsing.spreadsheet import write_csv
from core.parsing.stack_list import HERO_WORDS, StackList
from core.poker.icm import risk_premium
from core.poker.table import MOST_SEATS
from core.text import count, escape, one_line, ordinal, plain

_MOST_ROWS = 20
_MOST_PAYOUTS_SHOWN = 12


@dataclass(frozen=True)
class AllIn:
    player: int
    rival: int
    bubble_factor: float


@dataclass(frozen=True)
class Valuation:
    players: StackList
    in_big_blinds: bool
    payouts: Payouts
    hero: int | None
    equities: Sequence[float]
    chip_chop: Sequence[float]
    all_ins: Sequence[AllIn]

    @property
    def stacks(self) -> tuple[float, ...]:
        return self.players.stacks

    @property
    def pool(self) -> float:
        """The prizes still to be paid."""
        return sum(self.payouts.prizes[: len(self.stacks)])

    def name(self, player: int) -> str:
        return self.players.names[player] or f"Player {player + 1}"

    def label(self, player: int) -> str:
        """The player's name for a table, with a star before hero's."""
        return ("*" if player == self.hero else "") + (self.players.names[player] or f"P{player + 1}")

    def chip_share(self, player: int) -> float:
        return self.stacks[player] / sum(self.stacks)

    def prize_text(self, value: float) -> str:
        currency, text = self.payouts.currency, amount_text(value)
        if self.payouts.percentages:
            return text + "%"
        if currency and "." in text and value >= 1:
            text = f"{value:,.2f}"
        return f"{text} {currency}" if currency.isalpha() else currency + text

    def stack_text(self, stack: float) -> str:
        return amount_text(stack) + ("bb" if self.in_big_blinds else "")


def icm_report(result: Valuation, notes: Sequence[str], data: Mapping[str, object]) -> Report:
    shown, players = _shown(result), len(result.stacks)
    partial = len(shown) < players
    lines = [_headline(result), *_reasons(result), _understood(result)]
    if partial:
        lines.append(
            f"The table shows {len(shown)}, biggest first. The CSV download or `--json` has them all."
        )
    return Report(
        title=f"ICM for {count(players, 'player')}",
        lines=tuple(lines),
        table=_equity_table(result, shown),
        sections=(*reading_notes(notes), *_pressure(result), *_deal(result)),
        footer="ICM (Malmuth–Harville) ignores skill, position and the coming blinds.",
        download=_everyone(result) if partial else None,
        menu=tuple(
            Followup(
                f"{one_line(result.name(i), 30)} ({result.stack_text(result.stacks[i])})",
                {"hero": f"#{i + 1}"},
                selected=i == result.hero,
            )
            for i in shown
        ),
        data={**data, "notes": [plain(note) for note in notes]},
    )


def _shown(result: Valuation) -> list[int]:
    """The players to list: all as typed or, in a big field, the leaders, hero and a sample of the rest."""
    players = len(result.stacks)
    if players <= _MOST_ROWS:
        return list(range(players))
    order = sorted(range(players), key=lambda i: -result.stacks[i])
    wanted = {*order[:5], *(order[4 + (players - 5) * tenth // 10] for tenth in range(1, 11)), result.hero}
    return [player for player in order if player in wanted]


def _headline(result: Valuation) -> str:
    player = result.stacks.index(max(result.stacks)) if result.hero is None else result.hero
    equity = result.equities[player]
    if result.hero is None and len(set(result.stacks)) == 1:
        return f"**Each stack is worth {result.prize_text(equity)}.**"
    who = escape(result.name(player), 30)
    subject = f"The biggest stack ({who})" if result.hero is None else f"{who}’s stack"
    if result.hero is not None and result.name(player).lower() in HERO_WORDS.split("|"):
        subject = "Your stack"
    worth, chips = result.prize_text(equity), _share(result.chip_share(player))
    if result.payouts.percentages:
        return f"**{subject} is worth {worth} of the prize pool**, with {chips} of the chips."
    prizes = _share(equity / result.pool)
    return f"**{subject} is worth {worth}**: {prizes} of the prizes, with {chips} of the chips."


def _reasons(result: Valuation) -> list[str]:
    alive = sum(map(bool, result.stacks))
    open_prizes = (*result.payouts.prizes, *[0.0] * alive)[:alive]
    reasons = []
    if alive > 1 and open_prizes[0] == open_prizes[-1]:
        reasons.append("Every place left pays the same, so chips no longer matter.")
    elif alive == 2:
        reasons.append("Heads-up, both are sure of second prize, and the rest goes by chip share.")
    elif alive > 2 and not open_prizes[1]:
        reasons.append("With a single prize, a stack is worth exactly its share of the chips.")
    elif alive > 2 and len(set(result.stacks)) > 1:
        reasons.append(
            "Nobody can win more than first prize, so each extra chip is worth less than the last."
        )
    if alive < len(result.stacks):
        reasons.append("A stack of zero is out, and takes the lowest place left.")
    return reasons


def _understood(result: Valuation) -> str:
    players, prizes = len(result.stacks), result.payouts.prizes
    runs = [(prize, len(list(group))) for prize, group in groupby(prizes)]
    parts = [result.prize_text(prize) + (f" ×{times:,}" if times > 1 else "") for prize, times in runs]
    if len(parts) > _MOST_PAYOUTS_SHOWN:
        parts[_MOST_PAYOUTS_SHOWN - 2 : -1] = ["…"]
    text = f"Payouts: {' / '.join(parts)} ({count(len(prizes), 'place')})."
    if len(prizes) > players:
        text += f" Those from {ordinal(players + 1)} down are already paid out."
    total = result.stack_text(sum(result.stacks)) + ("" if result.in_big_blinds else " chips")
    return f"{text} {count(players, 'player')} hold {total} and play for {result.prize_text(result.pool)}."


def _share(share: float) -> str:
    """A percentage with a fixed number of decimals, so that a column lines up."""
    return f"{share:.1%}" if share >= 0.01 or not share else f"{share:.2%}"


def _equity_table(result: Valuation, shown: Sequence[int]) -> Table:
    columns = {
        "Stack": [short_amount(result.stacks[i]) for i in shown],
        "Chips": [_share(result.chip_share(i)) for i in shown],
        "Prizes": [_share(result.equities[i] / result.pool) for i in shown],
        "Worth": amount_column([result.equities[i] for i in shown]),
    }
    if abs(result.pool - 100) < 1e-9 and not result.payouts.currency:
        # Out of 100, a stack's worth is its share of the prizes.
        del columns["Prizes"]
    return fitted_table([result.label(i) for i in shown], "Player", columns)


def _pressure(result: Valuation) -> tuple[Section, ...]:
    all_ins = result.all_ins
    if not all_ins:
        return ()
    if all(abs(all_in.bubble_factor - 1) < 1e-6 for all_in in all_ins):
        return (Section("Bubble factors", ("All are 1, with no risk premium: play for chips.",)),)
    premiums = [risk_premium(all_in.bubble_factor) for all_in in all_ins]
    columns = {
        "Factor": [f"{f:.2f}" if (f := all_in.bubble_factor) < 1e3 else "999+" for all_in in all_ins],
        "Premium": [f"{premium + 1e-12:+.1%}" for premium in premiums],
        "Needs": [f"{0.5 + premium:.1%}" for premium in premiums],
    }
    if result.hero is None and len(result.stacks) <= MOST_SEATS:
        subject = "Each player all-in against the biggest other stack."
        table = fitted_table([result.label(all_in.player) for all_in in all_ins], "Player", columns)
    else:
        player = all_ins[0].player
        who = "A middling stack" if result.hero is None else escape(result.name(player), 30)
        subject = f"{who} ({result.stack_text(result.stacks[player])}) all-in against others."
        stacks = {"Stack": [short_amount(result.stacks[all_in.rival]) for all_in in all_ins]}
        table = fitted_table([result.label(all_in.rival) for all_in in all_ins], "Against", stacks | columns)
    meaning = (
        "The factor is what losing costs, over what winning gains. An even-money call needs 50% in chips, "
        "and the risk premium on top."
    )
    return (Section("Bubble factors", (f"{subject} {meaning}",), table),)


def _deal(result: Valuation) -> tuple[Section, ...]:
    players = range(len(result.stacks))
    gaps = [result.chip_chop[i] - result.equities[i] for i in players]
    if len(players) > MOST_SEATS:
        return ()
    if max(map(abs, gaps)) < 1e-9 * result.pool:
        return (Section("Deal", ("An ICM deal and a chip chop pay the same here.",)),)
    lines = [
        "A chip chop gives each player the next payout, if any, and splits the rest by chips. "
        "It favours big stacks."
    ]
    if max(result.chip_chop) > result.payouts.prizes[0] * (1 + 1e-9):
        lines.append("Here it pays the leader **more than first prize**.")
    cells = amount_column([*result.equities, *result.chip_chop, *gaps])
    icm, chop, differences = (
        cells[first : first + len(players)] for first in range(0, len(cells), len(players))
    )
    signed = [("+" if gap > 0 else "") + text for gap, text in zip(gaps, differences, strict=True)]
    table = fitted_table(
        [result.label(i) for i in players], "Player", {"ICM": icm, "Chop": chop, "Change": signed}
    )
    return (Section("Deal: ICM or chip chop", tuple(lines), table),)


def _everyone(result: Valuation) -> Download:
    total, pool = sum(result.stacks), result.pool
    rows = [
        (result.name(i), _cell(stack), stack / total, equity, equity / pool, chop)
        for i, (stack, equity, chop) in enumerate(
            zip(result.stacks, result.equities, result.chip_chop, strict=True)
        )
    ]
    return Download(
        "icm.csv", write_csv(("name", "stack", "chip share", "equity", "prize share", "chip chop"), rows)
    )


def _cell(stack: float) -> float:
    return int(stack) if stack.is_integer() else stack
