"""888poker's text. Nothing in it marks an all-in, an uncalled bet or the rake."""

import re

from core.histories.hand import Hand
from core.histories.sites.text_hand import TextHand, first_bracket, read_wager
from core.histories.tokens import AMOUNT, read_cards, read_time
from core.histories.tournament import knockout_named, read_buy_in
from core.histories.unreadable import CANCELLED, NO_BLINDS, NO_WINNER, UnreadableHand, other_game
from core.poker.cards import Card
from core.text import quote

_GAME = re.compile(rf"({AMOUNT})/({AMOUNT}) Blinds (No|Pot|Fix) Limit (.+?)(?: Jackpot table)? - .*")
_TOURNAMENT = re.compile(r"Tournament #(\d+) (.*)")
_TABLE_NUMBER = re.compile(r"Table #(\d{1,9})")
_DEAL = "** Dealing down cards **"
_STREET = re.compile(r"\*\* Dealing (?:flop|turn|river) \*\*")
# The client names the cards in its own language, and nothing else.
_GERMAN_AND_RUSSIAN = {
    "Pik": "s",
    "Herz": "h",
    "Karo": "d",
    "Kreuz": "c",
    "D": "Q",
    "B": "J",
    "Д": "Q",
    "В": "J",
}
_SPANISH = {"p": "s", "c": "h", "t": "c"}
_SPANISH_SUIT = re.compile(r"\[ .*\b[2-9TJQKA][pt]\b.* \]$")


class Poker888Hand(TextHand):
    HEADER = re.compile(r"\*{5} [\w. -]{1,40} Hand History for Game (?P<id>\d{1,20})")
    SEAT = re.compile(rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.*) \( (?P<stack>{AMOUNT}) \)")
    site = "888poker"

    def read(self, lines: list[str]) -> Hand:
        play, summary = self.split_at("** Summary **", lines)
        game = _GAME.fullmatch(lines[0])
        if game is None:
            raise UnreadableHand(NO_BLINDS)
        if game[4] != "Holdem":
            raise other_game(quote(game[4]))
        self.set_blinds(game[1], game[2])
        self.no_limit, self.played_at = game[3] == "No", read_time(lines[0])
        if tournament := _TOURNAMENT.match(lines[1]):
            table = _TABLE_NUMBER.search(tournament[2])
            self.tournament, self.table_number = tournament[1], int(table[1]) if table else None
            self.buy_in, self.knockout = read_buy_in(tournament[2]), knockout_named(self.file_name)
        self._card_words = _SPANISH if any(map(_SPANISH_SUIT.search, lines)) else _GERMAN_AND_RUSSIAN
        if _DEAL not in play and not any(" posts big blind " in line for line in play):
            raise UnreadableHand(CANCELLED)
        play = self.read_seats(play)
        posts, play = self.split_at(_DEAL, play) if _DEAL in play else ([], play)
        # To fold before the deal is to decline the blind.
        for line in [post for post in posts if not post.endswith(" folds")] + play + summary:
            self._read_line(line)
        if not any(account.won for account in self.transcript.accounts.values()):
            raise UnreadableHand(NO_WINNER)
        replay = self.replay()
        return self.finish(replay, self.unstated_rake(replay, uncalled_is_won=False))

    def cards(self, text: str) -> tuple[Card, ...]:
        words = self._card_words
        return read_cards(re.sub("|".join(words), lambda word: words[word[0]], text))

    def _read_line(self, line: str) -> None:
        if _STREET.match(line):
            self.transcript.deal_more(self.cards(first_bracket(line)))
        elif line.startswith("Dealt to "):
            self.read_deal(line.removeprefix("Dealt to "))
        else:
            account, deed = self.speaker(line)
            if account and deed.startswith("collected") and (collected := read_wager(deed)):
                account.won += collected.amount
            elif account:
                self.read_deed(account, deed)
