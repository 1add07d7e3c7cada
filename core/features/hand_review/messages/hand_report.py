"""One reviewed hand: the grade first, then each street's decisions and all-ins."""

from collections.abc import Sequence

from core.answers.messages import GRADE_MARKS
from core.histories.hand import Hand
from core.messages.report import Report, Section
from core.pictures.figures import draw
from core.poker.cards import show_cards
from core.poker.draws import Draws
from core.poker.hand_state import Action, Move
from core.poker.mratio import m_text, zone_of
from core.poker.odds import hit_by_river, hit_next_card
from core.poker.street import Street
from core.poker.table import LONG_NAMES
from core.pricing.priced import Confidence
from core.review.all_ins import AllIn
from core.review.decisions import Decision, HandReview
from core.review.table import positions_of, table_figure
from core.review.verdicts import Verdict
from core.text import count, escape, number, percent, quote, signed

FOOTER = "For study after play."
_STREET_ROOM = 750
_VERDICT_ROOM = 1000
_NAME = 24
SURENESS = {Confidence.HIGH: "sure", Confidence.MEDIUM: "fairly sure", Confidence.LOW: "unsure"}


def hand_report(review: HandReview, notes: Sequence[str] = ()) -> Report:
    hand = review.hand
    key_decision = (
        review.graded[0][0] if review.graded else review.decisions[-1] if review.decisions else None
    )
    sections = [_verdict_section(*review.graded[0])] if review.graded else []
    sections += filter(None, (_street_section(review, street) for street in Street))
    if review.graded:
        sections.append(Section("How it was graded", lines_within(review.graded[0][1].pricing_notes, 450)))
    return Report(
        f"{hand.heading.site} hand {hand.id}",
        (*_opening(review), *lines_within(notes, 500)),
        sections=tuple(sections),
        picture=draw(table_figure(hand, key_decision.step if key_decision else None)),
        footer=FOOTER,
    )


def lines_within(lines: Sequence[str], room: int) -> tuple[str, ...]:
    """As many as fit in so many characters, and a count of the rest."""
    for kept in range(len(lines), 0, -1):
        shown = (*lines[:kept], *([f"… and {len(lines) - kept:,} more."] if kept < len(lines) else ()))
        if len("\n".join(shown)) <= room:
            return shown
    return ()


def ask_for_hero(hand: Hand) -> str:
    names = ", ".join(quote(player.name) for player in hand.players)
    return f"The file does not say which player you are. Give your name as `hero`: {names}."


def _opening(review: HandReview) -> list[str]:
    hand = review.hand
    setting = f"Blinds {hand.blinds.text}, {len(hand.players)} players."
    if hand.hero is None or review.position is None or review.m is None or review.net is None:
        return [ask_for_hero(hand), setting]
    hero, big_blind = hand.players[hand.hero], hand.heading.big_blind
    holding = f"{show_cards(hero.cards)} and " if hero.cards else ""
    result = f"Result: {signed(review.net)} ({signed(review.net / big_blind, 1)}bb)."
    if review.all_in_ev is not None:
        average = f"{signed(review.all_in_ev)} ({signed(review.all_in_ev / big_blind, 1)}bb)"
        result += f" On average, that all-in makes it {average}."
    zone = f"M is {m_text(review.m)} (laps of the table that your stack lasts): {zone_of(review.m)} zone."
    return [
        _headline(review),
        "",
        f"You ({escape(hero.name, _NAME)}, {LONG_NAMES[review.position]}) had {holding}{number(hero.stack)} "
        f"({number(hero.stack / big_blind, 1)}bb). {setting}",
        *([] if hand.heading.tournament is None else [zone]),
        result,
    ]


def _headline(review: HandReview) -> str:
    if not review.graded:
        described = "Nothing here can be graded, so each decision is described."
        return described if review.decisions else "You had no decision to make."
    (decision, verdict), *others = review.graded
    chosen, model = verdict.chosen, "by ICM" if verdict.by_icm else "in chip EV"
    lead = f"{GRADE_MARKS[chosen.grade]} **{chosen.grade.capitalize()}**"
    tally = f" Graded {len(review.graded)} of {len(review.decisions)} decisions." * (
        len(review.decisions) > 1
    )
    if verdict.lost:
        gap = f"{number(verdict.lost)}bb more than **{chosen.label}**"
        return f"{lead} {_when(decision)}: **{verdict.best.label}** was worth {gap} {model}.{tally}"
    if others:
        return f"{GRADE_MARKS[chosen.grade]} **No errors** {model}.{tally}"
    return f"{lead}: **{chosen.label}** was right {model}.{tally}"


def _when(decision: Decision) -> str:
    street = decision.action.street
    return "before the flop" if street is Street.PREFLOP else f"on the {street}"


def _verdict_section(decision: Decision, verdict: Verdict) -> Section:
    options = [
        f"{GRADE_MARKS[option.grade]} {option.label} · EV {signed(option.ev or 0)}bb · "
        f"played {percent(option.frequency or 0, 0)}"
        for option in sorted(verdict.options, key=lambda option: -(option.ev or 0))
    ]
    why = f": {verdict.caveat}" if verdict.caveat else ""
    sureness = (
        f"{SURENESS[verdict.confidence].capitalize()}{why}. "
        f"A loss under {number(verdict.margin)}bb is no error here."
    )
    lines = [verdict.best.explanation, *options, sureness]
    return Section(f"Your decision {_when(decision)}", lines_within(lines, _VERDICT_ROOM))


def _street_section(review: HandReview, street: Street) -> Section | None:
    hand = review.hand
    decisions = [decision for decision in review.decisions if decision.action.street is street]
    lines = [_draw_line(decision.draws, street) for decision in decisions[:1] if decision.draws]
    lines += [_decision_line(hand, decision) for decision in decisions]
    lines += [_all_in_line(hand, all_in) for all_in in review.all_ins if all_in.street is street]
    reasons = dict.fromkeys(decision.not_graded for decision in decisions if decision.not_graded)
    if not lines:
        return None
    heading = f"{street.value.capitalize()} {show_cards(hand.board(street))}".strip()
    given = {decision.not_graded for decision in review.decisions if decision.action.street < street}
    not_graded = ["Not graded." if reason in given else f"Not graded: {reason}." for reason in reasons]
    return Section(heading, (*lines_within(lines, _STREET_ROOM - len("\n".join(not_graded))), *not_graded))


def _draw_line(draws: Draws, street: Street) -> str:
    made = f"Your hand: {draws.made.label}"
    if not draws.outs:
        return made + "."
    outs, on_flop = len(draws.outs), street is Street.FLOP
    chance = f"{percent(hit_next_card(outs, Street.FLOP if on_flop else Street.TURN))} on the next card"
    if on_flop:
        chance += f", {percent(hit_by_river(outs, Street.FLOP))} by the river"
    return f"{made}, with {count(outs, 'out')} ({draws.kind} draw): {chance}."


def _decision_line(hand: Hand, decision: Decision) -> str:
    action = decision.action
    earlier = (each for each in reversed(hand.actions[: decision.step]) if each.street is action.street)
    faced = next((each for each in earlier if each.move in (Move.BET, Move.RAISE)), None)
    lead = f"{positions_of(hand)[faced.player]} {_deed(faced, 's')}. " if faced else ""
    price = ""
    if decision.required_equity is not None:
        price = f"; calling {number(action.to_call)} needs {percent(decision.required_equity)} equity"
    played = f"{lead}Pot {number(decision.pot)}{price}. You **{_deed(action)}**"
    if (verdict := decision.verdict) is None:
        return f"• {played}."
    if verdict.lost:
        played += f": {number(verdict.lost)}bb worse than {verdict.best.label.lower()}"
    return f"{GRADE_MARKS[verdict.chosen.grade]} {played} ({SURENESS[verdict.confidence]})."


def _deed(action: Action, ending: str = "") -> str:
    sizes = {Move.BET: f" {number(action.total)}", Move.RAISE: f" to {number(action.total)}"}
    return f"{action.move}{ending}{sizes.get(action.move, '')}{', all-in' if action.all_in else ''}"


def _all_in_line(hand: Hand, all_in: AllIn) -> str:
    positions = positions_of(hand)

    def name(player: int) -> str:
        return "you" if player == hand.hero else positions[player]

    if len(all_in.contenders) < 2:
        return "Nobody called the all-in."
    if all_in.equities is None:
        return "The equity at the all-in is unknown, as not every hand was shown."
    shares = (
        f"{name(player)} {show_cards(hand.players[player].cards)} **{percent(equity)}**"
        for player, equity in zip(all_in.contenders, all_in.equities, strict=True)
    )
    return f"Equity at the all-in: {', '.join(shares)}."
