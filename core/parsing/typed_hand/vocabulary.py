"""The patterns of a typed hand, for text in lower case with single spaces."""

import re

from core.parsing.amounts import BIG_BLINDS
from core.parsing.postflop_action import POT_SHARE

_END = r"(?![a-z\d%]|\.\d)"
_NUMBER = r"(?:\d{1,3}(?:[,.]\d{3}){2,}|\d{1,3},\d{3}(?!\d)|\d*\.\d+|\d,\d(?!\d)|\d+)"
_CHIPS = rf"(?:[$€£]?(?:\d+,\d\d(?![\d,a-z]| [be])|{_NUMBER})(?:k| ?mil(?:lion)?|m|[$€£])?)"
_ANY_AMOUNT = rf"{_CHIPS}(?: ?{BIG_BLINDS}|%)?"
_LIST = rf"{_ANY_AMOUNT}(?:(?: ?[/-] ?|, ?| ){_ANY_AMOUNT}{_END}(?! (?:left|paid|max|handed|eff)))+"

RANK = r"(?:10|[2-9tjqka])"
_CARD = rf"{RANK}[cdhs]"
_TEXTURE = r"(?:rainbow|rb|(?:two|2)[ -]?toned?|tt|fd|monotone|mono)"
_SUITS = rf"(?:r|[cdhs]{{2,3}}|,? ?\(?{_TEXTURE}\)?)"
_FLOP = rf"(?:{RANK}[cdhsx]?(?:, |[ ,-])?){{2}}{RANK}[cdhsx]?{_SUITS}?"
_POT = rf"\((?:pot:? ?)?(?P<pot>{_ANY_AMOUNT})(?: pot)?\)"
_COMES = r"[ :\[-]{0,4}(?:(?:is|was|comes?|came|brings|the|an?) ){0,3}\[?"

SEATS = {
    "UTG+1": r"(?:utg|under the gun|ep) ?\+ ?1|utg1",
    "UTG+2": r"(?:utg|under the gun|ep) ?\+ ?2|utg2",
    "UTG": r"utg|under the gun",
    "EP": r"ep|early position",
    "MP": r"mp|middle position",
    "LJ": r"lj|low?[ -]?jack",
    "HJ": r"hj|hi(?:gh)?[ -]?jack",
    "CO": r"co|cut[ -]?off",
    "BTN": r"btn|bu|button|dealer|otb",
    "SB": r"sb|small blind|(?<=in the )small",
    "BB": r"bb|big blind|(?<=in the )big",
}

_ALL_IN = r"all[ -]?in|ai"
_JAM = r"jam(?:s|med|ming)?|shov(?:e[sd]?|ing)|push(?:es|ed)?|(?:ship|rip)(?:s|ped)?"
VERBS = {
    "check_raise": r"check(?:s|ed)?[ /-]?raise[sd]?|x[/-]?r",
    "check_call": r"check(?:s|ed)?[ /-]call(?:s|ed)?|x[/-]?c",
    "check": r"check(?:s|ed)?(?: it)?(?: back| behind)?|x",
    "fold": r"fold(?:s|ed)?|f",
    "limp": r"(?:over-?|open[ -]?)?limp(?:s|ed)?(?: in| behind)?|complete[sd]?",
    "call": rf"(?:(?:over|cold|flat|snap)[ -]?)?call(?:s|ed)?(?: off| {_ALL_IN})?|flat(?:s|ted)?"
    r"|defend(?:s|ed)?|peels?|c",
    "shove": rf"(?:(?:re-?|open[ -]?|[3-6][ -]?bet[ -])?(?:{_JAM})(?: it)?(?: (?:{_ALL_IN}))?"
    rf"|(?:(?:go|goes|went|moves?|raises?|bets?) )?(?:{_ALL_IN}))",
    "least": r"min[ -]?(?:raise[sd]?|open(?:s|ed)?|clicks?|bets?|r)|mr",
    "open": r"open(?:s|ed)?(?:[ -]raises?)?|rfi",
    "three_bet": r"(?:3|three)[ -]?bet(?:s|ted)?|3b|squeeze[sd]?",
    "four_bet": r"(?:4|four)[ -]?bet(?:s|ted)?|4b",
    "raise": r"(?:re-?)?raise[sd]?|iso(?:s|lates?)?|ma[kd]es? it|5[ -]?bets?|r",
    "continuation_bet": r"c[ -]?bets?|cb",
    "pot": r"pots(?: it)?|pot it",
    "bet": r"(?:over)?bets?|(?:leads?|led|donks?)(?: out| bets?)?|barrels?|stabs?|fires?|probes?|b",
}
_ANY_VERB = "|".join(VERBS.values())
_IS_A_STACK = r" ?(?:eff|deep|stack|behind)"
# In `opens 2.2 BB calls` the BB is a seat, and in `opens 2.2 BB` it is a unit.
_SIZE = (
    rf"{POT_SHARE}|(?P<times>{_NUMBER})(?:[x×]| x(?!/))"
    rf"|(?P<chips>{_CHIPS}(?:{BIG_BLINDS}| {BIG_BLINDS}(?! (?:{_ANY_VERB}){_END}| \d+ ?bb))?)"
    rf"(?! ?{BIG_BLINDS}{_IS_A_STACK}|{_IS_A_STACK})"
)
SIZE = re.compile(rf"(?:{_SIZE}){_END}")

_ANTE = (
    r"(?:with (?:an? )?)?(?:no antes?"
    rf"|(?:bba|(?:bb|big blind)[ -]antes?)(?: {_CHIPS}{_END}(?! ?{BIG_BLINDS}))?"
    rf"|antes?:? (?:of )?{_ANY_AMOUNT}(?: each)?|{_ANY_AMOUNT} antes?(?! \d))"
)
_BLINDS = rf"{_CHIPS} ?/ ?{_CHIPS}(?:/{_CHIPS})?"
_BLINDS_ANTE = rf"(?:(?: a|-)\d+{_END}| \(\d+\)|,? with an? {_CHIPS} bb ante)"
_GAMES = {
    "cash": r"cash(?: game)?|zoom|ring game",
    "progressive": r"pko|progressive(?: ko| knockout| bounty)?|bounty (?:tournament|tourney|mtt|builder)",
    "plain": r"ko|knockout",
    "sng": r"sng|sit ?(?:and|n|&) ?go",
    "spin": r"spins?(?: ?(?:and|n|&) ?go)?",
    "satellite": r"satellite|satty|sat",
    "bubble": r"(?:(?:stone|money|soft|hard|direct|near|near the) )?bubble",
    "final": r"final table|ft|icm",
    "chips": r"chip ?ev|cev|no icm",
    "tournament": r"mtt|tournament|tourney|turbo|hyper|freezeout|with antes",
}
_FILLER = """
    a about action actually advice after against all also am an any anyone are around as at back be been
    before best bluff bluffing bro but card cards chat chips correct curious daily dealt decide decision
    defence defense did do does down easy event ever feel feels first folks for friday game get gets getting
    go good got gto guys had hand happy has have having help here hey hi hmm hold holdem holding holds
    honestly how idea in is it it's its just kinda know last line live lmao lol look looks main major
    maybe mean move much my need next night nlh nlhe now obviously of ok okay on one online opinion out play
    player playing plays please pls pocket position pre preflop pretty question quick quite really
    reasonable right saturday seems sitting so solver spot standard starting still sunday super sure table
    tbh than thanks that the then there think this thoughts thx to today tonight too total tough ty ugh up
    value very vibes w w/ wake wakes want wanted was way well were what what's whats when where which who
    with woke wondering would wwyd yesterday yo
"""

# The first that fits is taken. Each ends where a word or a number does.
TOKENS = tuple(
    (kind, re.compile(rf"(?:{pattern})(?:(?<![a-z\d])|{_END})"))
    for kind, pattern in (
        ("question_mark", r"\?"),
        ("stop", r"[\n,;!|]|\.(?!\d)|(?<= )-+(?= )|-*>|→"),
        ("other_game", r"plo\d*|omaha|stud|razz|short ?deck"),
        ("straddle", r"straddle[sd]?"),
        ("unseated", r"(?:(?:\d|an?|one|two|three|four) )?(?:limper|caller)s?|some(?:one|body)|a guy"),
        ("flop", rf"(?:flop|otf|board)[ :]{{0,3}}(?:{_POT})?{_COMES}(?P<cards>{_FLOP}){_END}"),
        ("card", rf"(?P<street>turn|river)[ :]{{0,3}}(?:{_POT})?{_COMES}(?P<cards>{RANK}[cdhsx]?)(?!-)"),
        ("filler", r"(?:hu|heads[ -]?up) (?:to|on) the flop|(?:on|to|see) (?:the|a) flop(?! ?[:(])"),
        ("filler", r"(?:level|lvl) \d+(?![/,]\d)|(?:early|mid|middle) (?:stages?|game|levels?)|in front"),
        ("stacks", rf"stacks?(?: are|:)? (?P<list>{_LIST})"),
        ("payouts", rf"(?:payouts?|prizes|pays|paying)(?: are|:)? (?P<list>{_LIST}|mtt-\d+|sng)"),
        (
            "payouts",
            rf"(?P<list>mtt-\d+|\d+ (?:seats|tickets)(?: worth {_CHIPS})?|winner[ -]takes?[ -]all|wta)",
        ),
        ("payouts", rf"(?P<list>{_CHIPS}(?:%?/{_CHIPS}){{3,}}%?|{_CHIPS}(?:%/{_CHIPS})+%)"),
        ("blinds", rf"(?:blinds?:? (?:are |at )?)(?P<blinds>{_CHIPS} ?- ?{_CHIPS}{_BLINDS_ANTE}?)"),
        ("blinds", rf"(?P<blinds>{_CHIPS} ?- ?{_CHIPS}(?=,? with){_BLINDS_ANTE})"),
        (
            "blinds",
            rf"(?:blinds?:? (?:are |at )?)?(?P<blinds>{_BLINDS}{_END}(?! ?pot)"
            rf"{_BLINDS_ANTE}?)",
        ),
        ("stake", r"nl ?(?P<after>[1-9]\d{0,4})|\$?(?P<before>[1-9]\d{0,4}) ?(?:nl|z)"),
        ("ante", _ANTE),
        (
            "seats",
            r"(?P<count>\d\d?)[ -]?(?:max|handed|players(?! (?:left|remain)))|full[ -]ring|hu|heads[ -]?up",
        ),
        ("left", r"(?P<count>\d[\d,]*) (?:players )?(?:left|remain(?:ing)?)"),
        ("paid", r"(?:top )?(?P<count>\d[\d,]*) (?:get |are |places )?paid"),
        ("average", rf"(?:avg|average)(?: stack)?(?: is|:)? (?P<amount>{_ANY_AMOUNT})"),
        ("average", rf"(?P<amount>{_ANY_AMOUNT}) (?:avg|average)(?: stack)?(?! (?:is )?\d)"),
        *((f"game {game}", rf"(?:[$€£]{_NUMBER} )?(?:{words})") for game, words in _GAMES.items()),
        ("bounty", rf"(?P<mine>my bounty|mine)(?: is|:)?(?: worth)? (?P<amount>{_ANY_AMOUNT})"),
        ("bounty", rf"(?:his |her |their )?bounty(?: is| of|:)?(?: worth)? (?P<amount>{_ANY_AMOUNT})"),
        ("bounty", rf"(?P<mine>my )?(?P<amount>[$€£]{_NUMBER}k?|{_NUMBER}[$€£]|{_NUMBER} ?bb) bounty"),
        ("pot", rf"(?:into(?: a)?|(?:into a )?pot(?: is| of|:)?) (?P<pot>{_ANY_AMOUNT})(?!/)(?: pot)?"),
        ("pot_kind", r"(?P<single>srp|single[ -]raised pot)|(?P<three>3bp|3[ -]?b(?:et)? pot)|limped pot"),
        ("blind_battle", r"bvb|blind (?:vs?|on) blind"),
        ("ask", r"(?:should|do|can|could|would|must) (?:i|we|you|hero)(?: guys)?|is (?:this|it|that) an?"),
        ("prompt", r"(?:to act|to decide|what now|what do|my (?:turn|move)|your move)(?! (?:i|we|you)\b)"),
        ("folds_round", r"fold(?:s|ed)?(?: a?round)? to|first in|unopened|no(?:body| one) in(?: yet)?"),
        ("folds_round", r"(?:(?:both )?blinds|rest|others|all|every(?:one|body)(?: else)?) fold(?:s|ed)?"),
        ("checks_round", r"check(?:s|ed)? (?:through|thru|a?round|down)(?! to)|(?:we )?both check(?:ed)?|xx"),
        ("checks_to", r"check(?:s|ed)? (?:a?round )?to"),
        *(
            (f"move {verb}", rf"(?P<verb>{words})(?![a-z])(?:(?: it| to| for)* ?(?P<size>{_SIZE}){_END})?")
            for verb, words in VERBS.items()
        ),
        ("flop", rf"(?P<cards>(?:{RANK}[cdhsx]){{3}}|{RANK}{{3}}{_SUITS}|(?=[tjqka]){RANK}{{3}}(?<!tat))"),
        ("hand", rf"(?:{RANK}[cdhsx]){{2}}|{RANK}{{2}}(?:[so]|[cdhs]{{2}}| (?:suited|off(?:[ -]?suit)?))"),
        ("flop", rf"(?P<cards>{_CARD}(?:,? {_CARD}){{2}})(?!,? {_CARD}(?:,? {_CARD}){_END})"),
        ("hand", rf"{_CARD}(?:,? |-){_CARD}|(?!at\b)[tjqka]{RANK}"),
        ("card", rf"(?P<cards>(?!as\b){_CARD})"),
        ("effective", rf"(?:eff|effective)(?: stacks?)?(?: is| are|:)? (?P<amount>{_ANY_AMOUNT})"),
        (
            "effective",
            rf"(?P<amount>{_ANY_AMOUNT}) ?(?:eff(?:ective(?:ly)?)?(?: stacks?)?|stacks|each|all a?round)",
        ),
        ("amount", rf"(?P<amount>{_CHIPS} {BIG_BLINDS})"),
        ("size", rf"(?!{_CHIPS}(?:{BIG_BLINDS})?{_END}(?!/\d| pot| %))(?P<size>{_SIZE})"),
        ("amount", rf"(?P<amount>{_CHIPS}(?:{BIG_BLINDS})?)"),
        *((f"seat {seat}", rf"(?:{words})(?:'s)?") for seat, words in SEATS.items()),
        ("hero", r"hero(?:'s)?|i'?m|i'?ve|i|we'?re|we'?ve|we|me|us|you"),
        ("villain", r"vill?[ai]{1,2}n|vill?|v|opp|opponent"),
        ("he", r"s?he(?:'s)?|they|him"),
        ("versus", r"vs\.?|versus|against|facing|faces?|faced with|over"),
        ("covers", r"cover(?:s|ing)?(?: me| us| hero| him| her| them| everyone| the table| all)?"),
        ("covers", r"big ?stack|chip ?lead(?:er)?"),
        ("trait", r"shorty|short ?stack(?:ed)?|\d(?:st|nd|rd|th) in chips|itm|in the money"),
        ("covered", r"covered"),
        ("or", r"or"),
        ("and", r"and|&|both"),
        ("place", r"(?:in|on|from|by(?= [a-z]))(?: the)?"),
        (
            "trait",
            r"nit(?:ty)?|fish|whale|reg|rec|lag|tag|maniac|station|tight|loose|aggro|aggressive|passive",
        ),
        (
            "filler",
            "into|stacks?|deep|eff|effective|" + "|".join(sorted(_FILLER.split(), key=len, reverse=True)),
        ),
    )
)

OFTEN_MISTYPED = """
    button cutoff hijack lojack effective villain raise raises raised minraise minraises opens opened calls
    called checks check checked folds folded shove shoves shoved limps bounty bubble rainbow monotone river
    blind blinds suited offsuit tournament handed
""".split()  # noqa: SIM905

_RANK_WORDS = dict(
    zip(
        (
            "ace",
            "king",
            "queen",
            "jack",
            "ten",
            "nine",
            "eight",
            "seven",
            "six",
            "five",
            "four",
            "three",
            "deuce",
        ),
        "akqjt98765432",
        strict=True,
    )
)
_RANK_WORD = "|".join(_RANK_WORDS)


def with_cards_as_letters(text: str) -> str:
    """`pocket jacks` as `jjo`, and `ace king` as `ak`."""
    text = re.sub(rf"\b({_RANK_WORD})e?s\b", lambda pair: 2 * _RANK_WORDS[pair[1]] + "o", text)
    text = re.sub(rf"\bpocket ({RANK})'?s\b", r"\1\1o", text)
    return re.sub(
        rf"\b({_RANK_WORD})[ -]({_RANK_WORD})\b", lambda two: _RANK_WORDS[two[1]] + _RANK_WORDS[two[2]], text
    )
