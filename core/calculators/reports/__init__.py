"""The wording of the calculators."""
