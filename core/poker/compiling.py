"""Decorators that compile a solver's loops with numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])

# The loops allocate nothing, so numba need not count references to arrays (`_nrt`).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class Compiler:
    def __init__(self, *, vectorise: bool) -> None:
        """To `vectorise` plain loops, sums may be reordered and inner loops are inlined."""
        self._options: dict[str, Any] = _OPTIONS | (
            {"fastmath": {"reassoc", "contract", "nsz", "nnan", "ninf"}} if vectorise else {}
        )
        self._inner_options: dict[str, Any] = self._options | {
            "no_cpython_wrapper": True,
            "forceinline": vectorise,
        }

    def inner_loop(self, function: _Function) -> _Function:
        """Callable only from compiled code, which makes it quicker to compile."""
        return cast(_Function, njit(**self._inner_options)(function))

    def entry_point(self, function: _Function) -> _Function:
        compiled: Any = njit(nogil=True, **self._options)(function)
        # numba caches beside the source, or in the user's cache folder. With neither, it compiles each time.
        with suppress(RuntimeError):
            compiled.enable_caching()
        return cast(_Function, compiled)
