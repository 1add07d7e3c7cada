"""The heads-up postflop solver: a `Spot` in, a `Solution` out. See docs/maths/postflop-solver.md.

`solver` loads numba, which takes time and memory, so import it only where a solve runs.
"""
