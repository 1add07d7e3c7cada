"""What a complete record of bets proves about the share of bluffs among them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BetRecord:
    """At least one comparable bet, counted by label."""

    bluffs: int
    value: int
    unknown: int

    @property
    def known(self) -> int:
        return self.bluffs + self.value

    @property
    def total(self) -> int:
        return self.known + self.unknown

    @property
    def classified_share(self) -> float | None:
        """The share of bluffs among the known bets, if there are any."""
        return self.bluffs / self.known if self.known else None

    @property
    def lower(self) -> float:
        """The share of bluffs if every unknown was value."""
        return self.bluffs / self.total

    @property
    def upper(self) -> float:
        """The share of bluffs if every unknown was a bluff."""
        return (self.bluffs + self.unknown) / self.total

    @property
    def width(self) -> float:
        return self.unknown / self.total

    def relabelled(self, as_bluffs: int = 0, as_value: int = 0) -> "BetRecord":
        """The record with some of its unknowns given a label."""
        return BetRecord(self.bluffs + as_bluffs, self.value + as_value, self.unknown - as_bluffs - as_value)
