"""Pricing one decision of a hand, on any street, with the ranges that the earlier action implies."""
