"""The price of a call in words, with a verdict where the cards allow one."""

from collections.abc import Sequence

from core.calculators.holdings import chance as share_text
from core.calculators.potodds.price import Chances, Holding, Matchup, Price
from core.messages.amounts import reading_notes
from core.messages.report import Followup, Report, Section, Table
from core.poker import odds
from core.poker.cards import card_names, show_cards
from core.poker.evaluator import HandClass
from core.poker.hand_wording import draw_name
from core.poker.street import Street
from core.text import count, number, percent, plain


def pot_odds_report(
    price: Price,
    chances: Chances | None,
    holding: Holding | None,
    matchup: Matchup | None,
    notes: Sequence[str],
) -> Report:
    pot, call = price.pot, price.call
    data: dict[str, object] = {
        "required_equity": price.required,
        "minimum_defence": odds.minimum_defence(pot, call),
        "odds": odds.odds_offered(pot, call),
        "break_even_folds": odds.break_even_folds(pot, call),
        "pot": pot,
        "bet": price.bet,
        "call": call,
        "notes": [plain(note) for note in notes],
    }
    lines = [
        f"**Calling {price.text(call)} needs {percent(price.required)} equity** (your share of the wins). "
        f"The pot offers {number(odds.odds_offered(pot, call))} to 1."
    ]
    if call < price.bet:
        lines.append(f"You are all-in for less than the bet of {price.text(price.bet)}; the rest goes back.")
    if holding:
        lines.append(_holding_line(holding))
    if chances:
        chance = chances.bought_by(price)
        data |= {
            "outs": chances.outs,
            "street": chances.street.value,
            "next_card": chances.next_card,
            "by_river": chances.by_river,
            "implied_odds_needed": odds.implied_odds_needed(pot, call, chance)
            if chance and not price.all_in
            else None,
        }
        if holding:
            data["out_cards"] = list(card_names(holding.draws.outs))
    # Pricing only the outs would undersell a hand that may be ahead already.
    made = holding is not None and holding.is_made
    drawing = chances if chances and (chances.outs or not holding) and not (made or matchup) else None
    if matchup:
        data |= {
            "against": matchup.bettor.notation,
            "equity": matchup.equity,
            "ev": odds.call_ev(pot, call, matchup.equity),
        }
        lines = [*_range_verdict(price, matchup), *lines[1:]]
    elif drawing:
        lines += _verdict(price, drawing)
    elif holding:
        lines.append(
            "Whether to call depends on what they hold: give their range in `against` for a verdict."
        )
    asks_range = Followup("Change their range" if matchup else "Add their range", {}, form=("against",))
    return Report(
        title=f"Pot odds: {price.text(price.bet)} into {price.text(pot)}",
        lines=tuple(lines),
        table=_chances_table(price, drawing) if drawing else None,
        sections=(_working(price, matchup), *reading_notes(notes)),
        footer="Assumes that every out wins and nothing else does. /outs finds the dirty ones."
        if drawing
        else "",
        buttons=(asks_range,) if holding or matchup else (),
        data=data,
    )


def _range_verdict(price: Price, matchup: Matchup) -> list[str]:
    ev = odds.call_ev(price.pot, price.call, matchup.equity)
    settled = price.all_in or len(matchup.board) == 5
    condition = "" if settled else " if no more money goes in"
    if abs(matchup.equity - price.required) < 1e-9:
        verdict = f"**The call breaks even**{condition}."
    elif ev > 0:
        verdict = f"**Calling {price.text(price.call)} gains {price.text(ev)}** on average{condition}."
    else:
        verdict = f"**Calling {price.text(price.call)} loses {price.text(-ev)}** on average{condition}."
    lines = [
        verdict,
        f"{show_cards(matchup.hand)} has **{share_text(matchup.equity)}** equity against "
        f"{matchup.bettor.name(120)}, and needs {percent(price.required)}.",
    ]
    if not settled:
        lines.append(
            "Later bets can win you more or push you out, and a raise may beat both calling and folding."
        )
    return lines


def _holding_line(holding: Holding) -> str:
    draws = holding.draws
    cards = f"{show_cards(holding.hand)} on {show_cards(holding.board)}"
    if not draws.outs:
        no_draw = "no cards to come" if len(holding.board) == 5 else "no draw to a straight or flush"
        if len(holding.board) < 5 and draws.made >= HandClass.STRAIGHT:
            no_draw = "no need to draw"
        return f"{cards}: {draws.made.label}, and {no_draw}."
    made = (
        f" It is already a made hand ({draws.made.label}), which may win by itself."
        if holding.is_made
        else ""
    )
    return f"{cards} is {draw_name(draws)}: {show_cards(draws.outs)}.{made}"


def _verdict(price: Price, chances: Chances) -> list[str]:
    chance, outs = chances.bought_by(price), count(chances.outs, "out")
    when = "by the river" if price.all_in or chances.street is Street.TURN else "on the next card"
    hits = f"With {outs} on the {chances.street}, you hit {when} {percent(chance)} of the time"
    ev = odds.call_ev(price.pot, price.call, chance)
    if abs(chance - price.required) < 1e-12:
        return [f"**The call breaks even.** {hits}."]
    if ev > 0:
        return [f"**The price is right.** {hits}, so calling gains {price.text(ev)} on average."]
    lines = [f"**The pot alone does not pay for it.** {hits}, so calling loses {price.text(-ev)} on average."]
    if chance and not price.all_in:
        needed = odds.implied_odds_needed(price.pot, price.call, chance)
        implied = f"Implied odds: to break even you must win **{price.text(needed)} more** when you hit."
        if price.stack is not None:
            left = price.stack - price.call
            enough = "which would cover it" if left >= needed else "which is not enough"
            implied += f" Calling leaves {price.text(left)} to bet, {enough}."
        lines.append(implied)
    if not price.all_in and chances.by_river >= price.required:
        lines.append("Two cards would be enough, but you get both only if nobody bets the turn.")
    return lines


def _chances_table(price: Price, chances: Chances) -> Table:
    rows = [("Next card", percent(chances.next_card), f"×2: {2 * chances.outs}%")]
    if chances.street is Street.FLOP:
        rows.append(("By the river", percent(chances.by_river), f"×4: {min(100, 4 * chances.outs)}%"))
    return Table(
        (count(chances.outs, "out"), "Exact", "Rule"), (*rows, ("Needed", percent(price.required), ""))
    )


def _working(price: Price, matchup: Matchup | None) -> Section:
    pot, call = price.text(price.pot), price.text(price.call)
    defence, folds = odds.minimum_defence(price.pot, price.call), odds.break_even_folds(price.pot, price.call)
    value = []
    if matchup:
        ev, final = odds.call_ev(price.pot, price.call, matchup.equity), price.pot + 2 * price.call
        value = [
            f"The call is worth {percent(matchup.equity, 2)} × {price.text(final)} − {call} "
            f"≈ {price.text(ev)}."
        ]
    return Section(
        "Working",
        (
            f"Equity needed is your call over the final pot: {call} ÷ ({pot} + {call} + {call}) = "
            f"{percent(price.required)}.",
            *value,
            f"Minimum defence is {pot} ÷ ({pot} + {call}) = **{percent(defence)}**. Fold more than "
            f"{percent(folds)} of your hands, and any bluff profits.",
        ),
    )
