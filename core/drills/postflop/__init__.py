"""Drills after the flop, dealt from spots that were solved beforehand.

`making` solves a spot and `choosing` finds the hands worth asking about. The result is a `SolvedSpot`, from
which `dealing` and `asking` make a scenario with no solve.
"""
