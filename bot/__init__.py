"""The process: command line, settings, Discord client, scheduler and worker pool.

Importing this package limits BLAS to one thread, here and in child processes: our matrices are small, so more
threads only spin. numpy reads the limit as it loads, so benchmarks, scripts and tests import `bot` first.
`core` never does, which leaves the environment of a program that uses the calculators alone.
"""

import os

for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
