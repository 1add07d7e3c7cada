"""Everything that does not depend on Discord."""
