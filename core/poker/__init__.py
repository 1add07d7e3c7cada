"""The game's maths: cards, ranges, equity, ICM, push/fold, odds and pots."""
