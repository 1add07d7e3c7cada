"""The three break-even percentages of a bet: the call's price, minimum defence and the bluff's price."""

from dataclasses import dataclass, field

import numpy as np

from core.drills.building_blocks import numeric_options, pick, table_amount
from core.drills.heads_up import DEALT_CURRENCY, deal_pot_and_bet
from core.drills.scenario import Level, Question
from core.figures import FACE_DOWN, Seat, TableFigure
from core.parsing.amounts import money
from core.poker import odds
from core.text import number, percent

_SIZES = {
    Level.BEGINNER: (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1),
    Level.INTERMEDIATE: (0.3, 0.4, 0.55, 0.6, 0.7, 0.8, 0.9, 1.2, 1.5, 2),
    Level.ADVANCED: (0.33, 0.4, 0.5, 0.6, 0.66, 0.75),
}


@dataclass(frozen=True)
class _Slip:
    """A wrong sum, as a fraction."""

    top: float
    bottom: float
    why: str
    mistake: str = "wrong-pot"


@dataclass(frozen=True)
class _Betting:
    """Whatever the action was, `pot` and `bet` are the plain bet that sets the same price."""

    pot: int
    bet: int
    story: str
    figure: TableFigure
    slips: list[_Slip] = field(default_factory=list)

    def question(
        self,
        rng: np.random.Generator,
        asks: str,
        assumption: str,
        answer: float,
        reason: str,
        formula: str,
        slips: list[_Slip],
    ) -> Question:
        wrong = [
            (share, f"{number(slip.top)} ÷ {number(slip.bottom)} {slip.why}.", slip.mistake)
            for slip in self.slips + slips
            if (share := slip.top / slip.bottom) < 1
        ]
        return Question(
            text=f"{self.story}\n{asks}",
            assumptions=(assumption,),
            spot={"pot": self.pot, "bet": self.bet},
            options=numeric_options(rng, answer, reason, wrong, percent, gap=0.025),
            working=(f"{formula} = {percent(answer)}.",),
            figure=self.figure,
        )


def _deal_betting(
    rng: np.random.Generator, level: Level, *, hero_bluffs: bool, pricing_call: bool
) -> _Betting:
    """The last to put chips in is hero if he bluffs, and otherwise villain."""
    pot, bet = deal_pot_and_bet(rng, level, _SIZES[level])
    raised = table_amount(bet * pick(rng, (2.5, 3, 3.5, 4))) if level is Level.ADVANCED else 0
    last, other = (raised, bet) if raised else (bet, 0)
    mine, his = (last, other) if hero_bluffs else (other, last)
    verb = "raises" if raised else "bets"
    seats = tuple(
        Seat(
            name=name,
            bet=money(chips, DEALT_CURRENCY) if chips else "",
            action=verb if chips == last else "",
            cards=(FACE_DOWN, FACE_DOWN),
            hero=name == "You",
        )
        for name, chips in (("You", mine), ("Villain", his))
    )
    figure = TableFigure(seats=seats, pot=money(pot, DEALT_CURRENCY), bets_in_pot=False)
    shown_pot, shown_bet, shown_raise = (
        f"**{money(amount, DEALT_CURRENCY)}**" for amount in (pot, bet, raised)
    )
    bets = "you bet" if hero_bluffs != bool(raised) else "villain bets"
    if not raised:
        if level is Level.INTERMEDIATE and pick(rng, (True, False)):
            total = money(pot + bet, DEALT_CURRENCY)
            story = f"{bets.capitalize()} {shown_bet}, which makes the pot **{total}**."
            return _Betting(pot, bet, story, figure)
        return _Betting(pot, bet, f"The pot is {shown_pot} and {bets} {shown_bet}.", figure)

    raises = "you raise" if hero_bluffs else "villain raises"
    story = f"The pot is {shown_pot}. {bets.capitalize()} {shown_bet} and {raises} to {shown_raise}."
    if pricing_call:
        why = f"charges you the whole raise, but {number(bet)} of it is already in the pot"
        return _Betting(
            pot + 2 * bet, raised - bet, story, figure, [_Slip(raised, pot + 2 * raised, why, "wrong-risk")]
        )
    why = f"counts only the extra {number(raised - bet)} as the risk, not the whole {number(raised)}"
    top = raised - bet if hero_bluffs else pot + bet
    return _Betting(pot + bet, raised, story, figure, [_Slip(top, pot + raised, why, "wrong-risk")])


def _price(rng: np.random.Generator, level: Level) -> Question:
    betting = _deal_betting(rng, level, hero_bluffs=False, pricing_call=True)
    pot, bet = betting.pot, betting.bet
    return betting.question(
        rng,
        asks="How often must you win for a call to break even?",
        assumption="There is no more betting after your call.",
        answer=odds.required_equity(pot, bet),
        reason=f"You put in {number(bet)} of a final pot of {number(pot + 2 * bet)}, and need that share.",
        formula=f"**Equity needed** = call ÷ (everything in the middle + call) = {number(bet)} ÷ "
        f"({number(pot + bet)} + {number(bet)})",
        slips=[
            _Slip(bet, pot + bet, "leaves your own call out of the final pot"),
            _Slip(bet, pot + 3 * bet, f"adds villain's {number(bet)} to the pot twice"),
            _Slip(bet, 2 * (pot + bet), "doubles everything in the middle, but you match only the bet"),
            _Slip(bet, pot, "leaves both villain's last chips and your call out of the pot"),
            _Slip(pot + bet, pot + 2 * bet, "is how often you can afford to lose", "wrong-formula"),
        ],
    )


def _minimum_defence(rng: np.random.Generator, level: Level) -> Question:
    betting = _deal_betting(rng, level, hero_bluffs=False, pricing_call=False)
    pot, bet = betting.pot, betting.bet
    return betting.question(
        rng,
        asks="How often must you continue, so that villain cannot profit by bluffing with any two cards?",
        assumption="A bluff wins only if you fold.",
        answer=odds.minimum_defence(pot, bet),
        reason=f"A bluff risks {number(bet)} to win {number(pot)}. Continue less often than this, "
        "and any two cards show a profit.",
        formula=f"**Minimum defence** = what the bluff wins ÷ (that + what it risks) = {number(pot)} ÷ "
        f"({number(pot)} + {number(bet)})",
        slips=[
            _Slip(
                bet, pot + bet, "is how often you may fold, not how often you must continue", "wrong-formula"
            ),
            _Slip(pot + bet, pot + 2 * bet, "counts villain's own chips among what the bluff wins"),
            _Slip(pot, pot + 2 * bet, "counts the bluff's risk twice"),
            _Slip(bet, pot + 2 * bet, "uses the formula for the equity that a call needs", "wrong-formula"),
        ],
    )


def _bluff_price(rng: np.random.Generator, level: Level) -> Question:
    betting = _deal_betting(rng, level, hero_bluffs=True, pricing_call=False)
    pot, bet = betting.pot, betting.bet
    return betting.question(
        rng,
        asks="It is a pure bluff. How often must villain fold for it to break even?",
        assumption="You lose whenever villain does not fold.",
        answer=odds.break_even_folds(pot, bet),
        reason=f"You risk {number(bet)} to win {number(pot)}. At this rate the wins pay for the losses.",
        formula=f"**Folds needed** = risk ÷ (risk + reward) = {number(bet)} ÷ "
        f"({number(bet)} + {number(pot)})",
        slips=[
            _Slip(bet, pot + 2 * bet, "counts a call in the pot, but a bluff wins only when there is none"),
            _Slip(pot, pot + bet, "is how often villain must continue, not fold", "wrong-formula"),
            _Slip(bet, pot, "is the risk over the reward, where it should be over both together"),
        ],
    )


THRESHOLDS = {"price": _price, "minimum-defence": _minimum_defence, "bluff-price": _bluff_price}
