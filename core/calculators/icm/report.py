"""The wording of an ICM result."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import isnan

from core.calculators.bounties import bounty_rate, knockout_rule
from core.calculators.icm.deal import deal_data, deal_section
from core.calculators.icm.valuation import Valuation
from core.messages.amounts import reading_notes, short_amount
from core.messages.layout import fits_whole, fitted_table
from core.messages.report import Download, Followup, Report, Section, Table
from core.parsing.spreadsheet import write_csv
from core.parsing.stack_list import HERO_WORDS
from core.poker.icm import risk_premium
from core.poker.table import MOST_SEATS
from core.text import count, escape, number, one_line, ordinal

_MOST_ROWS = 20
_MOST_PAYOUTS_SHOWN = 9


def icm_report(
    result: Valuation, deal_first: bool, notes: Sequence[str], data: Mapping[str, object]
) -> Report:
    table, shown = result.table, _shown(result)
    partial = len(shown) < table.seats
    lines = [_headline(result)]
    if partial:
        lines.append(
            f"The table shows {len(shown)}, biggest first. The CSV download or `--json` has them all."
        )
    parts = [Section("What each stack is worth", tuple(lines), _equity_table(result, shown))]
    parts += [*_bounties(result, shown), *_pressure(result)]
    menu = [
        Followup(
            f"{one_line(result.name(i), 30)} ({result.stack_text(result.stacks[i])})",
            {"hero": f"#{i + 1}", "deal": None},
            selected=i == result.hero and not deal_first,
        )
        for i in shown
    ]
    if result.can_deal:
        data = {**data, "deal": deal_data(result)}
        menu.append(Followup("Deal: ICM or chip chop", {"deal": True}, selected=deal_first))
        # Money and no hero most often mean a table that is talking about a deal.
        if deal_first:
            parts.insert(0, deal_section(result))
        elif result.hero is None and not result.payouts.seats:
            parts.insert(1 if result.payouts.currency else len(parts), deal_section(result))
    first, *rest = parts
    return Report(
        title=f"{'Deal' if deal_first else 'ICM'} for {count(len(table.prizes), 'player')}",
        lines=first.lines,
        table=first.table,
        sections=(
            *rest,
            Section("Played for", (_understood(result), *_reasons(result))),
            *reading_notes(notes),
        ),
        footer="ICM (Malmuth–Harville) ignores skill, position and the coming blinds.",
        download=_everyone(result) if partial else None,
        menu=tuple(menu),
        data=data,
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
    equity = result.shown_equities[player]
    worth = f"{equity:.1%} of a seat" if result.payouts.seats else result.prize_text(equity)
    if result.hero is None and len(set(result.stacks)) == 1:
        each = worth if result.payouts.seats else result.prize_text(result.equities[0])
        return f"**Each stack is worth {each}.**"
    who = escape(result.name(player), 30)
    subject = f"The biggest stack ({who})" if result.hero is None else f"{who}’s stack"
    if result.hero is not None and (
        result.name(player).lower() in HERO_WORDS.split("|") or result.players.names == ("",)
    ):
        subject = "Your stack"
    chips = f"with {_share(result.chip_share(player))} of the chips"
    if result.table.bounties:
        prizes = result.prize_equities[player]
        bounties = result.prize_text(round(equity, 2) - round(prizes, 2) if equity >= 1 else equity - prizes)
        parts = f"{result.prize_text(prizes)} in prizes and {bounties} in bounties"
        return f"**{subject} is worth {worth}**: {parts}, {chips}."
    if result.payouts.percentages or result.payouts.seats:
        return f"**{subject} is worth {worth}{' of the prize pool' * result.payouts.percentages}**, {chips}."
    return f"**{subject} is worth {worth}**: {_share(equity / result.pool)} of the prizes, {chips}."


def _reasons(result: Valuation) -> list[str]:
    alive = sum(map(bool, result.stacks)) + len(result.table.others)
    open_prizes = (*result.payouts.prizes, *[0.0] * alive)[:alive]
    reasons = []
    if alive > 1 and open_prizes[0] == open_prizes[-1]:
        reasons.append(
            "Every place left pays the same, so chips no longer matter"
            + " for the prizes" * bool(result.table.bounties)
            + "."
        )
    elif alive == 2:
        reasons.append("Heads-up, both are sure of second prize, and the rest goes by chip share.")
    elif alive > 2 and not open_prizes[1]:
        reasons.append("With a single prize, a stack is worth exactly its share of the chips.")
    elif alive > 2 and len(set(result.stacks)) > 1:
        reasons.append(
            "Nobody can win more than first prize, so each extra chip is worth less than the last."
        )
    if not all(result.stacks):
        reasons.append("A stack of zero is out, and takes the lowest place left.")
    return reasons


def _understood(result: Valuation) -> str:
    table, prizes = result.table, result.payouts.prizes
    players = len(table.prizes)
    runs = [(prize, len(list(group))) for prize, group in groupby(prizes)]
    parts = [result.prize_text(prize) + (f" ×{times:,}" if times > 1 else "") for prize, times in runs]
    if len(parts) > _MOST_PAYOUTS_SHOWN:
        parts[_MOST_PAYOUTS_SHOWN - 2 : -1] = ["…"]
    text = f"Payouts: {' / '.join(parts)} ({count(len(prizes), 'place')})."
    if result.payouts.seats:
        text = f"A satellite for {count(len(prizes), 'seat')}."
    if len(prizes) > players:
        text += f" Those from {ordinal(players + 1)} down are already paid out."
    total = result.stack_text(table.chips_in_play) + ("" if result.in_big_blinds else " chips")
    text += f" {count(players, 'player')} hold {total}"
    return f"{text}." if result.payouts.seats else f"{text} and play for {result.prize_text(result.pool)}."


def _share(share: float) -> str:
    """A percentage with a fixed number of decimals, so that a column lines up."""
    return f"{share:.1%}" if share >= 0.01 or not share else f"{share:.2%}"


def _equity_table(result: Valuation, shown: Sequence[int]) -> Table:
    labels = [result.label(i) for i in shown]
    equities = result.shown_equities
    columns = {
        "Stack": [short_amount(result.stacks[i]) + "bb" * result.in_big_blinds for i in shown],
        "Chips": [_share(result.chip_share(i)) for i in shown],
        "Seat" if result.payouts.seats else "Worth": result.prize_cells([equities[i] for i in shown]),
    }
    if not fits_whole(labels, "Player", columns):
        del columns["Chips"]
    if not fits_whole(labels, "Player", columns) and min(result.stacks[i] for i in shown) >= 1e4:
        columns["Stack"] = [_rounded_stack(result.stacks[i]) for i in shown]
    return fitted_table(labels, "Player", columns)


def _rounded_stack(stack: float) -> str:
    return number(stack / 1e3, 1) + "k" if stack < 1e6 else short_amount(round(stack / 1e6, 2)) + "m"


def _bounties(result: Valuation, shown: Sequence[int]) -> tuple[Section, ...]:
    table = result.table
    if not table.bounties:
        return ()
    shown = shown[:MOST_SEATS]
    pays = [table.knockouts[i] for i in shown]
    chips = [table.in_big_blinds(pay) for pay in pays]
    columns = {
        "Pays": result.prize_cells(pays),
        "Worth" if result.knows_blinds else "In chips": [
            short_amount(round(each, 2 if each < 1000 else 0)) + "bb" * result.knows_blinds for each in chips
        ],
    }
    lines = [knockout_rule(table), bounty_rate(table, result.payouts.currency, result.knows_blinds)]
    if not result.knows_blinds:
        lines.append("For big blinds, add `blinds`.")
    labels = [result.label(i) for i in shown]
    return (Section("Bounties", (" ".join(lines),), fitted_table(labels, "Knock out", columns)),)


def _pressure(result: Valuation) -> tuple[Section, ...]:
    all_ins = result.all_ins
    if (factor := result.against_the_field) is not None:
        line = (
            f"All-in against a stack of {result.stack_text(result.table.others[0])}, losing costs "
            f"**{number(factor)}** times what winning gains. An even-money call needs "
            f"{0.5 + risk_premium(factor):.1%} equity."
        )
        return (Section("Bubble factor", (line,)),)
    if not all_ins:
        return ()
    if all(abs(all_in.bubble_factor - 1) < 1e-6 for all_in in all_ins):
        return (Section("Bubble factors", ("All are 1, with no risk premium: play for chips.",)),)
    premiums = [risk_premium(all_in.bubble_factor) for all_in in all_ins]
    columns = {"Factor": [f"{f:.2f}" if (f := all_in.bubble_factor) < 1e3 else "999+" for all_in in all_ins]}
    meaning = "The factor is what losing costs, over what winning gains. An even-money call needs "
    if result.table.bounties:
        plain = [0.5 + risk_premium(all_in.without_bounties) for all_in in all_ins]
        columns["Needs"] = [f"{0.5 + premium:.1%}" for premium in premiums]
        columns["No KO"] = ["-" if isnan(needs) else f"{needs:.1%}" for needs in plain]
        meaning += "this much equity, beside what it would need with no bounties."
    else:
        columns["Premium"] = [f"{premium + 1e-12:+.1%}".replace("-", "−") for premium in premiums]
        meaning += "50% equity, and the risk premium on top."
    if result.hero is None and len(result.stacks) <= MOST_SEATS:
        subject = "Each player all-in against the biggest other stack."
        table = fitted_table([result.label(all_in.player) for all_in in all_ins], "Player", columns)
    else:
        player = all_ins[0].player
        who = "A middling stack" if result.hero is None else escape(result.name(player), 30)
        rivals = "each rival" if len(result.stacks) <= MOST_SEATS else "the biggest, middle and shortest"
        subject = f"{who} ({result.stack_text(result.stacks[player])}) all-in against {rivals}."
        table = fitted_table([result.label(all_in.rival) for all_in in all_ins], "Against", columns)
    return (Section("Bubble factors", (f"{subject} {meaning}",), table),)


def _everyone(result: Valuation) -> Download:
    total, pool = result.table.chips_in_play, result.pool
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
