"""Speed and load measurements, each beside a peer where one exists."""
