"""Decorators that compile a solver's loops with numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])

# The loops allocate nothing, so numba need not count references to arrays (`_nrt`). Sums may be reordered,
# which lets plain loops use vector instructions.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "fastmath": {"reassoc", "contract", "nsz", "nnan", "ninf"},
}


def inner_loop(function: _Function) -> _Function:
    """Callable only from compiled code, which makes it quicker to compile."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, njit(**options)(function))


def entry_point(function: _Function) -> _Function:
    compiled: Any = njit(nogil=True, **_OPTIONS)(function)
    # numba caches beside the source, or else in the user's cache folder. With neither, it compiles each time.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(_Function, compiled)
