"""One invented tournament hand in each site's layout.

At 100/200 with an ante of 25, wren (2,650) shoves A♥Q♥ on the button, kit (9,000) shoves over the top from
the small blind, and moss (4,100) folds. 6,350 of kit's bet is uncalled, and wren wins 5,525.
"""

# ruff: noqa: E501

import json

WPN = """\
Game Hand #501 - Tournament #77 - Holdem(No Limit) - Level 6 (100.00/200.00)- 2025/03/01 21:05:00 UTC
Table '3' 8-max Seat #1 is the button
Seat 1: wren (2650.00)
Seat 2: kit (9000.00)
Seat 3: kit moss (4100.00)
wren posts ante 25.00
kit posts ante 25.00
kit moss posts ante 25.00
kit posts the small blind 100.00
kit moss posts the big blind 200.00
*** HOLE CARDS ***
Main pot 75.00
Dealt to wren [Ah Qh]
wren raises 2625.00 to 2625.00 and is all-in
kit raises 8875.00 to 8975.00 and is all-in
kit moss folds
Uncalled bet (6350.00) returned to kit
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [Qd]
*** RIVER *** [2c 7d 9s Qd] [3c]
*** SHOW DOWN ***
wren shows [Ah Qh] (a pair of Queens [Qh Qd Ah 9s 7d])
kit shows [Tc Ts] (a pair of Tens [Ts Tc Qd 9s 7d])
wren collected 5525.00 from main pot
*** SUMMARY ***
Total pot 5525.00
Seat 1: wren (button) showed [Ah Qh] and won 5525.00 with a pair of Queens [Qh Qd Ah 9s 7d]
Seat 3: kit moss (big blind) folded on the Pre-Flop
"""

OLD_WPN = """\
Game started at: 2025/3/1 21:5:0
Game ID: 501 100/200 $5 Regular, Table 3 (Hold'em)
Seat 1 is the button
Seat 1: wren (2650).
Seat 2: kit (9000).
Seat 3: moss (4100).
Player wren ante (25)
Player kit ante (25)
Player moss ante (25)
Player kit has small blind (100)
Player moss has big blind (200)
Player wren received card: [Ah]
Player wren received card: [Qh]
Player kit received a card.
Player wren allin (2625)
Player kit allin (8875)
Player moss folds
Uncalled bet (6350) returned to kit
*** FLOP ***: [2c 7d 9s]
*** TURN ***: [2c 7d 9s] [Qd]
*** RIVER ***: [2c 7d 9s Qd] [3c]
------ Summary ------
Pot: 5525
*Player wren shows: One pair of Qs [Ah Qh]. Bets: 2650. Collects: 5525. Wins: 2875.
Player kit shows: One pair of 10s [10c 10s]. Bets: 2650. Collects: 0. Loses: 2650.
Game ended at: 2025/3/1 21:5:40
"""

WINAMAX = """\
Winamax Poker - Tournament "ESSAI" buyIn: 4.50€ + 0.50€ level: 6 - HandId: #5-0-1 - Holdem no limit (25/100/200) - 2025/03/01 21:05:00 UTC
Table: 'ESSAI(77)#0002' 6-max (real money) Seat #1 is the button
Seat 1: wren (2650)
Seat 2: kit (9000)
Seat 3: moss (4100)
*** ANTE/BLINDS ***
kit posts ante 25
moss posts ante 25
wren posts ante 25
kit posts small blind 100
moss posts big blind 200
Dealt to wren [Ah Qh]
*** PRE-FLOP ***
wren raises 2425 to 2625 and is all-in
kit raises 6350 to 8975 and is all-in
moss folds
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s][Qd]
*** RIVER *** [2c 7d 9s Qd][3c]
*** SHOW DOWN ***
wren shows [Ah Qh] (One pair : Queens)
kit shows [Tc Ts] (One pair : Tens)
wren collected 5525 from main pot
kit collected 6350 from side pot 1
*** SUMMARY ***
Total pot 11875 | No rake
"""

POKER_888 = """\
#Game No : 501
***** 888poker Hand History for Game 501 *****
100/200 Blinds No Limit Holdem - *** 01 03 2025 21:05:00
Tournament #77 $ 4,50 + $ 0,50 - Table #3 8 Max (Real Money)
Seat 1 is the button
Total number of players : 3
Seat 1: wren ( 2.650 )
Seat 2: kit ( 9.000 )
Seat 3: moss ( 4.100 )
moss posts ante [25]
wren posts ante [25]
kit posts ante [25]
kit posts small blind [100]
moss posts big blind [200]
** Dealing down cards **
Dealt to wren [ Ah, Qh ]
wren raises [2.625]
kit raises [8.875]
moss folds
** Dealing flop ** [ 2c, 7d, 9s ]
** Dealing turn ** [ Qd ]
** Dealing river ** [ 3c ]
** Summary **
wren shows [ Ah, Qh ]
kit shows [ Tc, Ts ]
wren collected [ 5.525 ]
"""

PARTYPOKER = """\
***** Hand History For Game 501abc *****
100/200 Tourney Texas Holdem Game Table (NL) (MTT Tournament #77) (Buyin $4.5 + $0.5) - Sat Mar 01 21:05:00 EST 2025
Table (77) Table #3 (Real Money) -- Seat 1 is the button
Total number of players : 3/8
Seat 1: wren (2650)
Seat 2: kit (9000)
Seat 3: moss (4100)
wren posts ante (25)
kit posts ante (25)
moss posts ante (25)
kit posts small blind (100)
moss posts big blind (200)
** Dealing down cards **
Dealt to wren [ Ah, Qh ]
wren raises 2625 to 2625
wren is all-In.
kit raises 8875 to 8975
kit is all-In.
moss folds
** Dealing Flop ** :  [ 2c, 7d, 9s ]
** Dealing Turn ** :  [ Qd ]
** Dealing River ** :  [ 3c ]
** Summary **
Main Pot: 5525
wren balance 5525, bet 2650, collected 5525, net +2875[ Ah, Qh ] [ a pair of queens -- Ah,Qh,Qd,9s,7d ]
kit balance 6350, bet 9000, collected 6350, lost 2650[ Tc, Ts ] [ a pair of tens -- Qd,Tc,Ts,9s,7d ]
moss balance 3875, lost 225 (folded)
"""

OLD_PARTYPOKER = """\
***** Hand History for Game 501 *****
NL Texas Hold'em $5 USD Buy-in Trny:77 Level:6  Blinds-Antes(100/200 -25) - Saturday, March 01, 21:05:00 CET 2025
Table Trial (77) Table #3 (Real Money)
Seat 1 is the button
Total number of players : 3/10
Seat 3: moss ( 4,100 )
Seat 1: wren ( 2,650 )
Seat 2: kit ( 9,000 )
Blinds-Antes(100/200 -25)
wren posts ante [25]
kit posts ante [25]
moss posts ante [25]
** Dealing down cards **
Dealt to wren [  Ah Qh ]
wren is all-In  [2,625]
kit is all-In  [8,875]
moss folds
** Dealing Flop ** [ 2c, 7d, 9s ]
** Dealing Turn ** [ Qd ]
** Dealing River ** [ 3c ]
wren shows [ Ah, Qh ]a pair of Queens.
kit shows [ Tc, Ts ]a pair of Tens.
kit wins 6,350 chips from the side pot 1 with a pair of Tens.
wren wins 5,525 chips from the main pot with a pair of Queens.
"""

IGNITION = """\
Ignition Hand #501: HOLDEM Tournament #77 TBL#3, Turbo- Level 6 (100/200) - 2025-03-01 21:05:00
Seat 140: Dealer [ME] (2,650 in chips)
Seat 8: Small Blind (9,000 in chips)
Seat 33: Big Blind (4,100 in chips)
Dealer [ME] : Set dealer [1]
Dealer [ME] : Ante chip 25
Small Blind : Ante chip 25
Big Blind : Ante chip 25
Small Blind : Small blind 100
Big Blind : Big blind 200
*** HOLE CARDS ***
Dealer [ME] : Card dealt to a spot [Ah Qh]
Small Blind : Card dealt to a spot [Tc Ts]
Big Blind : Card dealt to a spot [8h 4d]
Dealer [ME] : All-in(raise) 2625 to 2625
Small Blind : All-in(raise) 8875 to 8975
Big Blind : Folds
Small Blind : Return uncalled portion of bet 6350
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [Qd]
*** RIVER *** [2c 7d 9s Qd] [3c]
Dealer [ME] : Showdown [Qh Qd Ah 9s 7d] (One pair)
Small Blind : Showdown [Ts Tc Qd 9s 7d] (One pair)
Dealer [ME] : Hand Result 5525
*** SUMMARY ***
Total Pot(5525)
Board [2c 7d 9s Qd 3c]
"""

COINPOKER = """\
CoinPoker Hand #501: Tournament #77, ₮5 Trial Hold'em No Limit (100/200 ante 25 play) 2025/03/01 21:05:00 GMT
Table '3' 7-max Seat #1 is the button
Seat 1: wren (2650 in chips)
Seat 2: kit (9000 in chips)
Seat 3: moss (4100 in chips)
wren: posts the ante 25
kit: posts the ante 25
moss: posts the ante 25
kit: posts small blind 100
moss: posts big blind 200
*** HOLE CARDS ***
Dealt to wren [Ah Qh]
wren: raises 2625 and is all-in
kit: raises 8875 and is all-in
moss: folds
Uncalled bet (6350) returned to kit
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [Qd]
*** RIVER *** [2c 7d 9s Qd] [3c]
*** SHOW DOWN ***
wren: shows [Ah Qh] (a pair of Queens)
kit: shows [Tc Ts] (a pair of Tens)
wren collected 5525 from pot
*** SUMMARY ***
Total pot 5525 | Rake 0
Board [ 2c 7d 9s Qd 3c ]
"""

COINPOKER_2026 = """\
CoinPoker Hand #501: NLH (100/200/25) 2025/03/01 21:05:00 CET
Tournament 'Trial' '77' 7-max Seat #1 is the button
Seat 1: wren (2,650 in chips)
Seat 2: kit (9,000 in chips)
Seat 3: moss (4,100 in chips)
wren: posts ante 25
kit: posts ante 25
moss: posts ante 25
kit: posts small blind 100
moss: posts big blind 200
*** HOLE CARDS ***
Dealt to wren [Ah Qh]
Dealt to kit
Dealt to moss
wren: ALLIN 2,625
kit: ALLIN 8,875
moss: folds
kit: RETURN 6,350
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [Qd]
*** RIVER *** [2c 7d 9s Qd] [3c]
*** SHOWDOWN ***
wren: shows [Ah Qh] (One Pair)
wren collected 5,525 from pot
kit: shows [Tc Ts] (One Pair)
*** SUMMARY ***
Total pot 5,525 | Rake 0
Hand was run once
"""

IPOKER = """\
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="9">
 <general>
  <client_version>24.1.1.7</client_version><gametype>Holdem NL</gametype><nickname>wren</nickname>
  <tournamentcode>77</tournamentcode><tournamentname>Trial</tournamentname><buyin>€4.50 + €0.50</buyin>
 </general>
 <game gamecode="501">
  <general>
   <startdate>2025-03-01 21:05:00</startdate><smallblind>100</smallblind><bigblind>200</bigblind>
   <players>
    <player seat="1" name="wren" chips="2,650" dealer="1" win="5,525" bet="2,625"/>
    <player seat="3" name="kit" chips="9,000" dealer="0" win="0" bet="2,650"/>
    <player seat="6" name="m&amp;ss" chips="4,100" dealer="0" win="0" bet="225"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="kit" type="15" sum="25"/><action no="4" player="kit" type="1" sum="100"/>
   <action no="2" player="m&amp;ss" type="15" sum="25"/><action no="5" player="m&amp;ss" type="2" sum="200"/>
   <action no="3" player="wren" type="15" sum="25"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="kit">C10 S10</cards><action no="7" player="kit" type="23" sum="8,975"/>
   <cards type="Pocket" player="m&amp;ss">X X</cards><action no="8" player="m&amp;ss" type="0" sum="0"/>
   <cards type="Pocket" player="wren">HA HQ</cards><action no="6" player="wren" type="7" sum="2,625"/>
  </round>
  <round no="2"><cards type="Flop">C2 D7 S9</cards></round>
  <round no="3"><cards type="Turn">DQ</cards></round>
  <round no="4"><cards type="River">C3</cards></round>
 </game>
</session>
"""

_SEATS = [(1, "wren", 2650), (2, "kit", 9000), (3, "moss", 4100)]
_BOARD = {"Flop": ["2c", "7d", "9s"], "Turn": ["Qd"], "River": ["3c"]}


def _ohh_action(player, action, amount=0, **more):
    return {"player_id": player, "action": action, "amount": amount, **more}


OHH_HAND = {
    "spec_version": "1.4.6",
    "site_name": "Example",
    "game_type": "Holdem",
    "game_number": "501",
    "start_date_utc": "2025-03-01T21:05:00Z",
    "tournament": True,
    "tournament_info": {"tournament_number": "77", "buyin_amount": 4.5, "fee_amount": 0.5, "flags": []},
    "bet_limit": {"bet_type": "NL", "bet_cap": 0},
    "dealer_seat": 1,
    "small_blind_amount": 100,
    "big_blind_amount": 200,
    "hero_player_id": 1,
    "players": [
        {"id": seat, "seat": seat, "name": name, "starting_stack": stack} for seat, name, stack in _SEATS
    ],
    "rounds": [
        {
            "street": "Preflop",
            "cards": "",
            "actions": [
                *(_ohh_action(player, "Post Ante", 25) for player in (1, 2, 3)),
                _ohh_action(2, "Post SB", 100),
                _ohh_action(3, "Post BB", 200),
                _ohh_action(1, "Dealt Cards", cards=["Ah", "Qh"]),
                _ohh_action(1, "Raise", 2625, is_allin=True),
                _ohh_action(2, "Raise", 8875, is_allin=True),
                _ohh_action(3, "Fold"),
            ],
        },
        *({"street": street, "cards": cards, "actions": []} for street, cards in _BOARD.items()),
        {"street": "Showdown", "actions": [_ohh_action(2, "Shows Cards", cards=["Tc", "Ts"])]},
    ],
    "pots": [{"amount": 5525, "rake": 0, "player_wins": [{"player_id": 1, "win_amount": 5525}]}],
}
OHH = json.dumps({"ohh": OHH_HAND}, indent=1)

POKERNOW_HAND = {
    "id": "501",
    "gameType": "th",
    "cents": False,
    "smallBlind": 100,
    "bigBlind": 200,
    "dealerSeat": 1,
    "startedAt": 1740863100000,
    "players": [
        {
            "id": f"id{seat}",
            "seat": seat,
            "name": name,
            "stack": stack,
            "hand": ["Ah", "Qh"] if seat == 1 else None,
        }
        for seat, name, stack in _SEATS
    ],
    "events": [
        {"payload": payload}
        for payload in [
            *({"type": 1, "seat": seat, "value": 25} for seat in (1, 2, 3)),
            {"type": 3, "seat": 2, "value": 100},
            {"type": 2, "seat": 3, "value": 200},
            {"type": 8, "seat": 1, "value": 2625, "allIn": True},
            {"type": 8, "seat": 2, "value": 8975, "allIn": True},
            {"type": 11, "seat": 3},
            {"type": 16, "seat": 2, "value": 6350},
            {"type": 12, "seat": 2, "cards": ["Tc", "Ts"]},
            *(
                {"type": 9, "turn": turn, "run": 1, "cards": cards}
                for turn, cards in enumerate(_BOARD.values(), 1)
            ),
            {"type": 15},
            {"type": 10, "seat": 1, "value": 5525},
        ]
    ],
}


def pokernow_json(*hands):
    return json.dumps({"generatedAt": "2025-03-01T22:00:00Z", "playerId": "id1", "hands": hands})


LAYOUTS = {
    "wpn": WPN,
    "old-wpn": OLD_WPN,
    "winamax": WINAMAX,
    "888": POKER_888,
    "partypoker": PARTYPOKER,
    "old-partypoker": OLD_PARTYPOKER,
    "ignition": IGNITION,
    "coinpoker": COINPOKER,
    "coinpoker-2026": COINPOKER_2026,
    "ipoker": IPOKER,
    "ohh": OHH,
    "pokernow-json": pokernow_json(POKERNOW_HAND),
}

STARS_SUMMARY = """\
PokerStars Tournament #77, No Limit Hold'em
Buy-In: $2.00/$2.50/$0.50 USD
5 players
Total Prize Pool: $10.00 USD
Tournament started 2025/03/01 9:00:00 ET
  1: wren (Perth), $6.50 (65%)
  2: kit [2] (Oslo), $3.50 (35%)
  3: moss (Lyon),
  4: Old Tom (Cork),
  5: Zoë (Bern),
You finished in 1st place.
"""
