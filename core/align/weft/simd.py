"""Sixteen floats as one value, for kernels whose loops are too short for numba to vectorise.

LLVM lowers each operation to whatever vector instructions the processor has. Nothing checks
bounds: an array must reach WIDTH values beyond any place that is loaded or stored. After an edit
here, delete the `__pycache__` beside this file: numba does not see that its kernels are stale.
"""

import operator
from collections.abc import Callable
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

WIDTH: Final = 16
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _LanesType(types.Type):
    """What numba calls the value."""


_LANES = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _VECTOR.as_pointer())


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), order)
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    """`array[place : place + WIDTH]`, of a contiguous float32 array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _LANES(array, types.int64), emit


@intrinsic
def store(_: Any, array: Any, place: Any, lanes: Any) -> Any:
    """`array[place : place + WIDTH] = lanes`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.int64, _LANES), emit


@intrinsic
def broadcast(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * WIDTH)

    return _LANES(types.float32), emit


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum of the lanes, always added in the same order."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums = arguments[0]
        for half in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffled(builder, sums, [n ^ half for n in range(WIDTH)]))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(_LANES), emit


def _define(instruction: str, *operators: Callable[[Any, Any], Any]) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])

        return _LANES(_LANES, _LANES), emit

    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if left == right == _LANES else None

    for symbol in operators:
        overload(symbol, strict=False)(choose)


_define("fadd", operator.add, operator.iadd)
_define("fmul", operator.mul)
