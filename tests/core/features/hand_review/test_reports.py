import json
import random
import re

import pytest

from core.errors import UserError
from core.features.hand_review.messages.file_report import review_report
from core.features.hand_review.messages.json_report import hand_json
from core.histories.hand import Skipped
from core.messages.layout import terminal_text
from core.messages.message import Message
from core.review.decisions import describe_hand
from core.review.field import Field
from core.review.river_bets import river_bets
from core.review.summary import Summary
from core.review.verdicts import hero_steps, judge_hand, ruled_out
from tests.support.histories import (
    PHH,
    SAMPLES,
    STARS_CASH,
    STARS_TOURNAMENT,
    edited,
    folded_around,
    read,
    read_upload,
)
from tests.support.limits import check_message


def report_of(text, judged=True):
    summary = Summary()
    for item in read(text):
        if isinstance(item, Skipped):
            summary.skipped.append(item)
        else:
            summary.add(describe_hand(item))
            summary.add_verdicts(item, judge_hand(item, Field(), explain_all=True) if judged else {})
    return review_report(summary)


def test_a_graded_hand_leads_with_its_grade_and_model():
    report = report_of(STARS_TOURNAMENT)
    assert report.lines[0] == "✅ **Best**: **Call 7.88bb** was right in chip EV."
    assert "calling 1,575 needs 34.4% equity" in terminal_text(report)
    assert report.picture.png.startswith(b"\x89PNG")


def test_a_pot_limit_hand_is_described_and_marked_as_not_graded():
    text = terminal_text(report_of(edited(STARS_CASH, "No Limit", "Pot Limit")))
    assert "15 outs (combo draw): 31.9% on the next card, 54.1% by the river" in text
    assert text.count("Not graded") == 4


def test_a_hand_without_a_hero_asks_for_one():
    assert "`hero`: `wren`, `kit`, `moss`" in report_of(PHH).lines[0]


def test_a_long_name_is_offered_in_a_form_that_hero_accepts():
    text = edited(PHH, "wren", "Bartholomew Featherstonehaugh")
    offered = report_of(text).lines[0].split("`")[3]
    assert read(text, hero=offered)[0].hero == 0


def test_names_stay_text():
    lines = "\n".join(report_of(STARS_CASH.replace("wren", "@everyone **x**"), judged=False).lines)
    assert "@everyone" not in lines
    assert r"\*\*x\*\*" in lines


async def test_a_raising_war_with_huge_numbers_fits_one_embed():
    war = [f"p{3 - 2 * (step % 2)} cbr {step + 5}000000" for step in range(60)]
    played = ["d dh p1 AsKs", *war[:2], "p2 f", *war[2:]]
    for cards in ("Ac4d9h", "2s", "7c"):
        played += ["p3 cc", f"d db {cards}", "p1 cc", *war]
    actions = ", ".join(f'"{action}"' for action in (*played, "p3 f"))
    text = re.sub(r"actions = \[.*?\n\]", f"actions = [{actions}]", PHH, flags=re.DOTALL)
    report = report_of(edited(text, "1500, 4000, 2600", "9e11, 9e11, 9e11", "wren", "*" * 100), judged=False)
    assert terminal_text(report).count(" more.") == 4
    check_message(Message(report))


async def test_a_file_of_many_mistakes_and_skips_fits_one_embed_and_lists_every_skip():
    hands = [folded_around([2000, 2000], number="_" * 38 + str(number)) for number in range(30)]
    broken = edited(STARS_CASH, "kit: folds", "*" * 300 + ": folds") * 50
    report = report_of("".join(hands) + broken)
    check_message(Message(report))
    assert report.lines[0].startswith("**Graded 30 of 30** decisions. 30 errors cost")
    assert [section.heading for section in report.sections[:2]] == ["Costliest mistakes", "Leaks"]
    assert (
        "small blind, you fold **100%** of the time; the solver, with your cards, **0%**"
        in (report.sections[1].lines[0])
    )
    assert len(report.download.content.splitlines()) == 50


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.slow
def test_a_history_with_shuffled_lines_and_numbers_is_reviewed_or_refused(name):
    rng = random.Random(name)
    odd = ["0", "1", "0.01", "200", "-5", "99999999999", "1e999", "nan", "", "٣"]
    reviewed = 0
    for _ in range(120):
        lines = SAMPLES[name].splitlines()
        place, other = rng.randrange(len(lines)), rng.randrange(len(lines))
        renumbered = re.sub(r"\d[\d,.]*", lambda n: rng.choice([n[0], n[0], rng.choice(odd)]), lines[place])
        lines[place : place + 1] = rng.choice([[], [lines[place], lines[other]], [renumbered], [renumbered]])
        try:
            history = read_upload("\n".join(lines).encode(), name, "wren" if name == "phh" else None)
        except UserError:
            continue
        summary = Summary()
        for hand in history.hands:
            put_in = sum(player.staked for player in hand.players) + hand.added
            assert put_in == pytest.approx(sum(player.won for player in hand.players) + hand.rake)
            summary.add(review := describe_hand(hand))
            if all(
                ruled_out(hand, step) or hand.actions[step].street == "preflop" for step in hero_steps(hand)
            ):
                review = review.with_verdicts(judge_hand(hand, Field(), explain_all=True))
            json.dumps(hand_json(review), allow_nan=False)
        assert all(bet.context for bet in river_bets(history.hands))
        reviewed += 1
        if reviewed % 10 == 0:
            assert review_report(summary).lines
    assert 10 < reviewed < 120


def test_m_is_not_rounded_into_the_next_zone():
    text = terminal_text(report_of(folded_around([6009, 9000, 9000])))
    assert re.search(r"M is 20\.03 .*: green zone", text)
