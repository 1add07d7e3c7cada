"""Why a hand plays as it does before the flop, from a solved decision."""
