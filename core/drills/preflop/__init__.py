"""Drills on decisions that the preflop solver has solved ahead of time. See docs/maths/preflop-drills.md."""
