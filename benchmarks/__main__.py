"""`python -m benchmarks [suite ...]`: print Markdown tables, and exit with 1 if a target is missed.

A suite is any module of this package with `run() -> list[Result]`.
"""

import argparse
import importlib
import os
import pkgutil
import platform
import re
import sys
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

import benchmarks
from benchmarks.timing import Result, markdown_table


def find_suites() -> dict[str, Callable[[], Iterable[Result]]]:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "__main__"]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, numpy {version('numpy')}"
    )


def main() -> int:
    suites = find_suites()
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("suite", nargs="*", help=f"any of {', '.join(suites)} (default: all)")
    chosen = parser.parse_args().suite or list(suites)
    if unknown := [name for name in chosen if name not in suites]:
        parser.error(f"no suite is called {unknown[0]}; choose from {', '.join(suites)}")
    print(hardware(), flush=True)
    all_met = True
    for name in chosen:
        results = list(suites[name]())
        all_met &= all(result.met for result in results)
        print(f"\n## {name.replace('_', ' ').capitalize()}\n\n{markdown_table(results)}", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
