"""Sixteen floats as one value, for kernels whose loops are too short for numba to vectorise.

LLVM lowers each operation to whatever vector instructions the processor has. Nothing checks
bounds: an array must reach WIDTH values beyond any place that is loaded or stored.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

WIDTH: Final = 16
BITS: Final = 64  # in a machine word
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_LONG = ir.IntType(64)


class _LanesType(types.Type):
    """What numba calls the value."""


_LANES = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, kind: Any, array: Any, place: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [place]), _VECTOR.as_pointer())


def _row(context: Any, builder: Any, kind: Any, where: Sequence[Any], number: int) -> Any:
    """`where` is an array, a place in it, and the stride from one row to the next."""
    array, place, stride = where
    place = builder.add(place, builder.mul(stride, _LONG(number)))
    return _address(context, builder, kind, array, place)


def _shuffled(builder: Any, low: Any, high: Any, order: Iterable[int]) -> Any:
    """Lanes of the two, which are numbered as one."""
    mask = ir.Constant(ir.VectorType(ir.IntType(32), low.type.count), list(order))
    return builder.shuffle_vector(low, high, mask)


def _repeated(builder: Any, kind: Any, value: Any) -> Any:
    first = builder.insert_element(kind(None), value, ir.IntType(32)(0))
    return _shuffled(builder, first, first, [0] * kind.count)


@intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    """`array[place : place + WIDTH]`, of a contiguous float32 array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=4)

    return _LANES(array, types.int64), emit


@intrinsic
def store(_: Any, array: Any, place: Any, lanes: Any) -> Any:
    """`array[place : place + WIDTH] = lanes`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=4)

    return types.void(array, types.int64, _LANES), emit


@intrinsic
def broadcast(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _repeated(builder, _VECTOR, arguments[0])

    return _LANES(types.float32), emit


@intrinsic
def totals(_: Any, left: Any, right: Any) -> Any:
    """The sum of each one's lanes, always in the same order. Two cost little more than one."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (left, right), half = arguments, WIDTH // 2
        lows = [*range(half), *range(WIDTH, WIDTH + half)]
        highs = _shuffled(builder, left, right, (n + half for n in lows))
        sums = builder.fadd(_shuffled(builder, left, right, lows), highs)
        for bit in (4, 2, 1):
            order = (n ^ bit for n in range(WIDTH))
            sums = builder.fadd(sums, _shuffled(builder, sums, sums, order))
        both = [builder.extract_element(sums, ir.IntType(32)(n)) for n in (0, half)]
        return context.make_tuple(builder, signature.return_type, both)

    return types.UniTuple(types.float32, 2)(_LANES, _LANES), emit


def _choice(comparison: str) -> Any:
    def choose(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.select(builder.fcmp_ordered(comparison, *arguments), *arguments)

        return _LANES(_LANES, _LANES), emit

    return intrinsic(choose)


larger, smaller = _choice(">"), _choice("<")  # in each lane


@intrinsic
def above(_: Any, lanes: Any, bound: Any) -> Any:
    """A bit for each lane that is above the bound's."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *arguments), ir.IntType(WIDTH))
        return builder.zext(bits, _LONG)

    return types.int64(_LANES, _LANES), emit


@intrinsic
def matching(_: Any, array: Any, place: Any, byte: Any) -> Any:
    """A bit for each of the BITS bytes from `place` on that is equal to this one."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.VectorType(ir.IntType(8), BITS)
        address = _address(context, builder, array, *arguments[:2])
        own = builder.load(builder.bitcast(address, kind.as_pointer()), align=1)
        equal = builder.icmp_unsigned("==", own, _repeated(builder, kind, arguments[2]))
        return builder.bitcast(equal, _LONG)

    return types.int64(array, types.int64, types.uint8), emit


@intrinsic
def bit_count(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@intrinsic
def transpose(_: Any, array: Any, place: Any, stride: Any, into: Any, at: Any, step: Any) -> Any:
    """The square of WIDTH rows from `place`, `stride` apart, to rows from `at`, `step` apart."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        lanes = range(WIDTH)
        rows = [
            builder.load(_row(context, builder, array, arguments[:3], n), align=4) for n in lanes
        ]
        for bit in (8, 4, 2, 1):  # of the row's number, which changes places with the column's
            rows = [
                _shuffled(
                    builder,
                    rows[n & ~bit],
                    rows[n | bit],
                    (k & ~bit | n & bit | WIDTH * bool(k & bit) for k in lanes),
                )
                for n in lanes
            ]
        for n in lanes:
            builder.store(rows[n], _row(context, builder, into, arguments[3:], n), align=4)

    return types.void(array, types.int64, types.int64, into, types.int64, types.int64), emit


def _shifted(builder: Any, address: Any, gap: Any, d: int) -> Any:
    """Lane k is x[k + d]. x is at `address`, and goes on `gap` numbers before and after it."""
    first = builder.bitcast(address, ir.FloatType().as_pointer())
    parts = (builder.gep(first, [builder.mul(gap, _LONG(d // WIDTH + n))]) for n in range(2))
    low, high = (builder.load(builder.bitcast(own, address.type), align=4) for own in parts)
    return _shuffled(builder, low, high, range(d % WIDTH, d % WIDTH + WIDTH))


@intrinsic(prefer_literal=True)
def shear(
    _: Any, array: Any, place: Any, stride: Any, gap: Any, into: Any, at: Any, reach: Any
) -> Any:
    """into[at + d · WIDTH + k] = x[k + d], for d from -reach to reach, a constant below WIDTH.

    x is the row at place + d · stride, which goes on in the lanes `gap` before and after it.
    """
    if not isinstance(reach, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for d in range(-reach.literal_value, reach.literal_value + 1):
            x = _shifted(builder, _row(context, builder, array, arguments[:3], d), arguments[3], d)
            row = _row(context, builder, into, (*arguments[4:6], _LONG(WIDTH)), d)
            builder.store(x, row, align=4)

    return types.void(array, *[types.int64] * 3, into, types.int64, reach), emit


@intrinsic(prefer_literal=True)
def banded(_: Any, array: Any, place: Any, band: Any, at: Any, reach: Any) -> Any:
    """Lane k is the sum of array[place + k + d] · band[at + d · WIDTH + k], for d as in `shear`."""
    if not isinstance(reach, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        own, sums = _address(context, builder, array, *arguments[:2]), []
        for d in range(-reach.literal_value, reach.literal_value + 1):
            row = _row(context, builder, band, (*arguments[2:4], _LONG(WIDTH)), d)
            factors = _shifted(builder, own, _LONG(WIDTH), d), builder.load(row, align=4)
            sums.append(builder.fmul(*factors, flags=["contract"]))
            if len(sums) > 4:  # four sums, so that none waits for another
                sums.append(builder.fadd(sums.pop(), sums.pop(0), flags=["contract"]))
        while len(sums) > 1:
            sums.append(builder.fadd(sums.pop(0), sums.pop(0)))
        return sums[0]

    return _LANES(array, types.int64, band, types.int64, reach), emit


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
_define("fsub", operator.sub)
_define("fmul", operator.mul)
_define("fdiv", operator.truediv)
