"""Invented hands in each format, and shorthand for reading and writing them."""

# ruff: noqa: E501

import io
import zipfile
from types import SimpleNamespace

from core.histories.hand import Hand
from core.histories.reading import read_file
from core.histories.survey import Survey
from core.histories.uploads import Upload, cut_into_pieces
from core.review.stages import Reading, read_stage

STARS_TOURNAMENT = """\
PokerStars Hand #9001: Tournament #77, $4.60+$0.40 USD Hold'em No Limit - Level VI (100/200) - 2025/03/01 9:05:00 ET
Table '77 1' 6-max Seat #2 is the button
Seat 1: Old Tom (4,200 in chips) is sitting out
Seat 2: a: folds (1,800 in chips)
Seat 4: Zoë [2] (x) (950 in chips)
Seat 5: wren (2,050 in chips)
Old Tom: posts the ante 25
a: folds: posts the ante 25
Zoë [2] (x): posts the ante 25
wren: posts the ante 25
Zoë [2] (x): posts small blind 100
wren: posts big blind 200
*** HOLE CARDS ***
Dealt to wren [Ah Qh]
Old Tom: folds
wren said, "Old Tom: raises 5 to 10"
a: folds: raises 1,575 to 1,775 and is all-in
Zoë [2] (x): calls 825 and is all-in
wren: calls 1,575
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [Qd]
*** RIVER *** [2c 7d 9s Qd] [3c]
*** SHOW DOWN ***
wren: shows [Ah Qh] (a pair of Queens)
a: folds: shows [Kc Jc] (high card King)
wren collected 1,700 from side pot
Zoë [2] (x): shows [7h 7s] (three of a kind, Sevens)
Zoë [2] (x) collected 2,875 from main pot
*** SUMMARY ***
Total pot 4,575 Main pot 2,875. Side pot 1,700. | Rake 0
Board [2c 7d 9s Qd 3c]
Seat 1: Old Tom folded before Flop (didn't bet)
"""

STARS_CASH = """\
PokerStars Zoom Hand #9002:  Hold'em No Limit (€0.25/€0.50 EUR) - 2025/03/01 21:00:00 CET [2025/03/01 15:00:00 ET]
Table 'Vega' 6-max Seat #1 is the button
Seat 1: wren (€50 in chips)
Seat 2: kit (€61.20 in chips)
Seat 3: moss (€48.75 in chips)
Seat 6: away (€20 in chips) is sitting out
kit: posts small blind €0.25
moss: posts big blind €0.50
*** HOLE CARDS ***
Dealt to wren [8d 7d]
wren: raises €1 to €1.50
kit: folds
moss: calls €1
*** FLOP *** [9d 6d 2c]
moss: bets €2
wren: calls €2
*** TURN *** [9d 6d 2c] [Ks]
moss: checks
wren: checks
*** RIVER *** [9d 6d 2c Ks] [5h]
moss: bets €5
wren: calls €5
*** SHOW DOWN ***
moss: mucks hand
wren: shows [8d 7d] (a straight, Five to Nine)
wren collected €16.45 from pot
*** SUMMARY ***
Total pot €17.25 | Rake €0.80
Board [9d 6d 2c Ks 5h]
Seat 1: wren (button) showed [8d 7d] and won (€16.45) with a straight, Five to Nine
Seat 3: moss (big blind) mucked [As 9c]
"""

GG_RUN_TWICE = """\
Poker Hand #RC9003: Hold'em No Limit ($0.5/$1) - 2025/03/02 10:00:00
Table 'RushAndCash9' 6-max Seat #1 is the button
Seat 1: Hero ($40 in chips)
Seat 2: 5be1c0de ($100 in chips)
Seat 3: 77aa01 ($60.5 in chips)
Cash Drop to Pot : total $10
5be1c0de: posts small blind $0.5
77aa01: posts big blind $1
*** HOLE CARDS ***
Dealt to Hero [As Ks]
Dealt to 5be1c0de\x20
Dealt to 77aa01\x20
Hero: raises $2 to $3
5be1c0de: raises $97 to $100 and is all-in
77aa01: folds
Hero: calls $37 and is all-in
Uncalled bet ($60) returned to 5be1c0de
5be1c0de: shows [Qh Qd]
Hero: shows [As Ks]
*** FIRST FLOP *** [Ac 4d 9h]
*** FIRST TURN *** [Ac 4d 9h] [2s]
*** FIRST RIVER *** [Ac 4d 9h 2s] [7c]
*** SECOND FLOP *** [3c 8d Jh]
*** SECOND TURN *** [3c 8d Jh] [5s]
*** SECOND RIVER *** [3c 8d Jh 5s] [6c]
*** FIRST SHOWDOWN ***
Hero collected $43 from pot
*** SECOND SHOWDOWN ***
5be1c0de collected $43 from pot
*** SUMMARY ***
Total pot $91 | Rake $4 | Jackpot $1 | Bingo $0 | Fortune $0 | Tax $0.3
Hand was run two times
"""

GG_TOURNAMENT = """\
Poker Hand #TM9004: Tournament #88, Daily (Turbo) $5 Hold'em No Limit - Level9(1,000/2,000(2,000)) - 2025/03/02 11:00:00
Table '14' 8-max Seat #3 is the button
Seat 3: Hero (19,500 in chips)
Seat 5: c0ffee (61,000 in chips)
Seat 8: 12ab (33,250 in chips)
12ab: posts the ante 2,000
c0ffee: posts small blind 1,000
12ab: posts big blind 2,000
*** HOLE CARDS ***
Dealt to Hero [Ad Js]
Hero: folds
c0ffee: folds
Uncalled bet (1,000) returned to 12ab
*** SHOWDOWN ***
12ab collected 4,000 from pot
*** SUMMARY ***
Total pot 4,000 | Rake 0 | Jackpot 0 | Bingo 0
"""

POKERNOW_ENTRIES = """\
The game's big blind was changed from 10 to 20.
-- starting hand #1 (id: aa11)  (No Limit Texas Hold'em) (dealer: "wren @ w1") --
Player stacks: #1 "wren @ w1" (400) | #3 "k, "it" @ k1" (250.50) | #7 "moss @ m1" (1000)
Your hand is 10♠, 10♥
"wren @ w1" posts an ante of 2
"k, "it" @ k1" posts an ante of 2
"moss @ m1" posts an ante of 2
"k, "it" @ k1" posts a small blind of 10
"moss @ m1" posts a big blind of 20
"wren @ w1" raises to 50
"k, "it" @ k1" folds
"moss @ m1" calls 50
Flop:  [2♣, 7♦, K♠]
"moss @ m1" checks
"wren @ w1" checks
Turn: 2♣, 7♦, K♠ [4♥]
"moss @ m1" checks
"wren @ w1" checks
River: 2♣, 7♦, K♠, 4♥ [J♦]
"moss @ m1" bets 80
"wren @ w1" folds
Uncalled bet of 80 returned to "moss @ m1"
"moss @ m1" collected 116 from pot
-- ending hand #1 --
"wren @ w1" shows a 10♠, 10♥.
-- starting hand #2 (id: bb22)  (No Limit Texas Hold'em) (dealer: "wren @ w1") --
Player stacks: #1 "wren @ w1" (348) | #7 "moss @ m1" (15)
Your hand is 3♣, 2♦
"wren @ w1" posts a small blind of 10
"moss @ m1" posts a big blind of 15 and go all in
"wren @ w1" folds
Uncalled bet of 5 returned to "moss @ m1"
"moss @ m1" collected 20 from pot
-- ending hand #2 --
""".splitlines()

PHH = """\
variant = "NT"
antes = [0, 200, 0]
blinds_or_straddles = [100, 200, 0]
min_bet = 200
starting_stacks = [1500, 4000, 2600]
actions = [
  "d dh p1 AsKs", "d dh p2 ????", "d dh p3 QhQd",
  "p3 cbr 2600",  # all-in
  "p1 cc # for the tournament",
  "p2 f",
  "p1 sm -", "p3 sm QhQd",
  "d db Ac4d9h", "d db 2s", "d db 7c",
]
players = ["wren", "kit", "moss"]
hand = 9005
"""


def pokernow(entries=POKERNOW_ENTRIES):
    rows = [
        '"{}",2025-03-03T20:{:02}:00.000Z,{}'.format(entry.replace('"', '""'), order % 60, order)
        for order, entry in enumerate(entries)
    ]
    return "\n".join(["entry,at,order", *reversed(rows), ""])


POKERNOW = pokernow()
SAMPLES = {
    "stars-tournament": STARS_TOURNAMENT,
    "stars-cash": STARS_CASH,
    "gg-cash": GG_RUN_TWICE,
    "gg-tournament": GG_TOURNAMENT,
    "pokernow": POKERNOW,
    "phh": PHH,
}


def read(content, hero=None):
    data = content.encode() if isinstance(content, str) else content
    return list(read_file(io.BytesIO(data), "sample", hero))


def read_one(content, hero=None):
    (hand,) = read(content, hero)
    assert isinstance(hand, Hand), hand
    return hand


def read_sent(upload, hero=None):
    """As the bot reads it."""
    reading = Reading(Survey(hero))
    for piece in cut_into_pieces(upload):
        reading.absorb(read_stage(piece, hero))
    reading.check()
    return SimpleNamespace(
        hands=tuple(hand for batch in reading.to_describe for hand in batch.hands.unpack()),
        skipped=[skip for packed in reading.skipped for skip in packed.unpack()],
    )


def read_upload(content, name, hero=None):
    return read_sent(Upload(((name, content),)), hero)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def folded_around(stacks, cards="Ah Ad", shoves=False, number=1):
    """A tournament hand at 100/200 in which the hero, first to act, shoves or folds, and the rest fold."""
    names = ["hero", *(f"rival{seat}" for seat in range(1, len(stacks)))]
    winner, returned = ("hero", stacks[0] - 200) if shoves else (names[-1], 100)
    pot = (400 if len(stacks) == 2 else 500) if shoves else 200
    lines = [
        f"PokerStars Hand #{number}: Tournament #5, $1+$0.10 Hold'em No Limit - Level VI (100/200)",
        "Table '5 1' 9-max",
        *(f"Seat {seat + 1}: {name} ({stacks[seat]} in chips)" for seat, name in enumerate(names)),
        f"{names[-2]}: posts small blind 100",
        f"{names[-1]}: posts big blind 200",
        f"Dealt to hero [{cards}]",
        f"hero: raises {returned} to {stacks[0]}" if shoves else "hero: folds",
        *(f"{name}: folds" for name in names[1:] if name != winner),
        f"Uncalled bet ({returned}) returned to {winner}",
        f"{winner} collected {pot} from pot",
        "*** SUMMARY ***",
        f"Total pot {pot} | Rake 0",
    ]
    return "\n".join(lines) + "\n\n"
