"""A numba type for sixteen floats that are worked on at once, with the usual arithmetic.

It is a plain LLVM vector, which the compiler splits to fit any processor. Like numba's own indexing, `load`
and `store` check no bounds.

numba's cache goes by the contents of `kernels.py` alone. A change here takes effect only with an edit there.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from core.poker.postflop.runouts import LANES

if TYPE_CHECKING:

    class Lanes:
        def __add__(self, other: "Lanes") -> "Lanes": ...
        def __sub__(self, other: "Lanes") -> "Lanes": ...
        def __mul__(self, other: "Lanes") -> "Lanes": ...
        def __truediv__(self, other: "Lanes") -> "Lanes": ...

    def spread(value: float) -> Lanes: ...
    def load(table: NDArray[np.float32], row: int, column: int) -> Lanes: ...
    def store(table: NDArray[np.float32], row: int, column: int, value: Lanes) -> None: ...
    def if_above(left: Lanes, right: Lanes, then: Lanes, otherwise: Lanes) -> Lanes: ...
    def transpose(table: NDArray[np.float32], first_row: int) -> None: ...

else:
    _VECTOR = ir.VectorType(ir.FloatType(), LANES)
    _TABLE = types.Array(types.float32, 2, "C")

    class Lanes(types.Type):
        pass

    _LANES = Lanes("Lanes")

    @register_model(Lanes)
    class _LanesModel(models.PrimitiveModel):
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, _VECTOR)

    def _address(context: Any, builder: Any, table: Any, row: Any, column: Any) -> Any:
        array = context.make_array(_TABLE)(context, builder, table)
        pointer = cgutils.get_item_pointer(context, builder, _TABLE, array, [row, column])
        return builder.bitcast(pointer, _VECTOR.as_pointer())

    def _shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
        return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), LANES)(lanes))

    @intrinsic
    def spread(_: Any, value: Any) -> Any:
        """The value in every lane."""

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
            return _shuffle(builder, first, first, [0] * LANES)

        return _LANES(types.float32), emit

    @intrinsic
    def load(_: Any, table: Any, row: Any, column: Any) -> Any:
        """`table[row, column : column + LANES]`"""

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, *arguments), align=4, typ=_VECTOR)

        return _LANES(_TABLE, types.intp, types.intp), emit

    @intrinsic
    def store(_: Any, table: Any, row: Any, column: Any, value: Any) -> Any:
        """`table[row, column : column + LANES] = value`"""

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            builder.store(arguments[3], _address(context, builder, *arguments[:3]), align=4)

        return types.void(_TABLE, types.intp, types.intp, _LANES), emit

    @intrinsic
    def if_above(_: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
        """`np.where(left > right, then, otherwise)`"""

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.select(builder.fcmp_ordered(">", *arguments[:2]), *arguments[2:])

        return _LANES(_LANES, _LANES, _LANES, _LANES), emit

    @intrinsic
    def transpose(_: Any, table: Any, first_row: Any) -> Any:
        """Transpose in place the square that begins at this row."""

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            array, first = arguments
            places = [
                _address(context, builder, array, builder.add(first, first.type(row)), first.type(0))
                for row in range(LANES)
            ]
            rows = [builder.load(place, align=4, typ=_VECTOR) for place in places]
            # Swap the two corners off the diagonal: of the square, then of each quarter, and so on down.
            # Without AVX-512 this is much quicker than riffling the rows.
            size = LANES
            while size := size // 2:
                upper = [LANES + lane - size if lane & size else lane for lane in range(LANES)]
                lower = [lane + size for lane in upper]
                for row in range(LANES):
                    if not row & size:
                        pair = rows[row], rows[row + size]
                        rows[row] = _shuffle(builder, *pair, upper)
                        rows[row + size] = _shuffle(builder, *pair, lower)
            for row, place in zip(rows, places, strict=True):
                builder.store(row, place, align=4)

        return types.void(_TABLE, types.intp), emit

    def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
        @lower_builtin(operation, _LANES, _LANES)
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])

        @type_callable(operation)
        def result_type(context: Any) -> Any:
            return lambda left, right: _LANES if left == right == _LANES else None

    _define(operator.add, "fadd")
    _define(operator.iadd, "fadd")
    _define(operator.sub, "fsub")
    _define(operator.mul, "fmul")
    _define(operator.truediv, "fdiv")
