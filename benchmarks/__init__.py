"""Speed and load measurements, each beside a peer where one exists."""

import bot  # noqa: F401  One BLAS thread, set before numpy loads.
