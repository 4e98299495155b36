"""Sixteen float32 values that numba treats as one number: one lane for each Gibbs chain.

The type is LLVM's portable `<16 x float>`, so it becomes one AVX-512 register, two of AVX2 or
four of NEON, with the same results on each. Arithmetic is lane by lane, plain numbers are
copied to every lane, and a comparison gives 1.0 where it holds and 0.0 elsewhere.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike

from reportgen.sampling.corpus import Array

LANES = 16
_ALIGNMENT = 64

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INT32S = ir.VectorType(ir.IntType(32), LANES)
_STATES = ir.VectorType(ir.IntType(64), LANES)

Lanes = Any  # exists only in compiled code


def lane_array(*shape: int, fill: Any = 0, dtype: DTypeLike = np.float32) -> Array:
    """An array of `shape` with a last axis of lanes, aligned to a cache line of 64 bytes."""
    size = int(np.prod(shape)) * LANES * np.dtype(dtype).itemsize
    memory = np.empty(size + _ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % _ALIGNMENT
    array = memory[start : start + size].view(dtype).reshape(*shape, LANES)
    array[...] = fill
    return array


def random_streams(seed: np.random.SeedSequence) -> Array:
    """The state and the odd increment of a PCG generator for each lane, for `uniform`."""
    streams = lane_array(
        2, fill=seed.generate_state(2 * LANES, np.uint64).reshape(2, LANES), dtype=np.uint64
    )
    streams[1] |= np.uint64(1)
    return streams


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _spread(context: Any, builder: Any, value: Any, numba_type: Any) -> Any:
    """`value` as lanes: a plain number is copied to each."""
    if numba_type == _lanes:
        return value
    number = context.cast(builder, value, numba_type, types.float32)
    first = builder.insert_element(_FLOATS(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _INT32S(None))  # a mask of zeros copies lane 0


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A pointer to the lanes at `array[index]`, given those as the first two arguments."""
    array_type, index_type = signature.args[:2]
    array = context.make_array(array_type)(context, builder, arguments[0])
    if isinstance(index_type, types.UniTuple | types.Tuple):
        indices = list(
            zip(cgutils.unpack_tuple(builder, arguments[1]), index_type.types, strict=True)
        )
    else:
        indices = [(arguments[1], index_type)]
    if array_type.layout != "C" or len(indices) != array_type.ndim - 1:
        raise TypeError("lanes are the last axis of a contiguous array")
    offset = context.get_constant(types.intp, 0)
    for (index, kind), size in zip(
        indices, cgutils.unpack_tuple(builder, array.shape), strict=False
    ):
        offset = builder.add(
            builder.mul(offset, size), context.cast(builder, index, kind, types.intp)
        )
    vector = ir.VectorType(context.get_data_type(array_type.dtype), LANES)
    return builder.gep(builder.bitcast(array.data, vector.as_pointer()), [offset])


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def _primitive(definition: Callable[..., Any]) -> Callable[..., Any]:
    """numba's `intrinsic`, typed for mypy. A definition returns a signature and its generator."""
    return intrinsic(definition)


@_primitive
def splat(_: Any, number: Any) -> Any:
    """`number` in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _spread(context, builder, arguments[0], number)

    return _lanes(number), generate


@_primitive
def load(_: Any, array: Any, index: Any) -> Any:
    """`array[index]`, from a lane array of float32 or of an unsigned integer type."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = builder.load(_row(context, builder, signature, arguments), align=1)
        return row if array.dtype == types.float32 else builder.uitofp(row, _FLOATS)

    return _lanes(array, index), generate


@_primitive
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """`array[index] = value`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = _row(context, builder, signature, arguments)
        row = _spread(context, builder, arguments[2], value)
        if array.dtype != types.float32:
            row = builder.fptoui(row, ir.VectorType(ir.IntType(array.dtype.bitwidth), LANES))
        builder.store(row, pointer, align=1)

    return types.void(array, index, value), generate


@_primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the processor's cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.bitcast(_row(context, builder, signature, arguments), cgutils.voidptr_t)
        reading, keep_close, data = map(ir.IntType(32), (0, 3, 1))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, reading, keep_close, data)

    return types.void(array, index), generate


@_primitive
def lane(_: Any, value: Any, index: Any) -> Any:
    """One lane of `value`, as a plain number."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.extract_element(*arguments)

    return types.float32(value, index), generate


@_primitive
def uniform(_: Any, streams: Any) -> Any:
    """A number in (0, 1] from each lane's own stream: the top 24 bits of PCG-XSH-RR."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        data = context.make_array(streams)(context, builder, arguments[0]).data
        pointer = builder.bitcast(data, _STATES.as_pointer())
        state = builder.load(pointer, align=1)
        increment = builder.load(builder.gep(pointer, [cgutils.int32_t(1)]), align=1)
        advanced = builder.add(builder.mul(state, _STATES(6364136223846793005)), increment)
        builder.store(advanced, pointer, align=1)
        mixed = builder.xor(builder.lshr(state, _STATES(18)), state)
        narrowed = builder.trunc(builder.lshr(mixed, _STATES(27)), _INT32S)
        turn = builder.trunc(builder.lshr(state, _STATES(59)), _INT32S)
        bits = _call(builder, f"llvm.fshr.v{LANES}i32", _INT32S, narrowed, narrowed, turn)
        whole = builder.add(builder.lshr(bits, _INT32S(8)), _INT32S(1))
        return builder.fmul(builder.sitofp(whole, _FLOATS), _FLOATS(2.0**-24))

    return _lanes(streams), generate


def _define(operation: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Teach numba an operator on lanes. `emit` writes its LLVM instruction."""

    @type_callable(operation)
    def _type(_: Any) -> Any:
        return lambda left, right: _lanes if _lanes in (left, right) else None

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, *(_spread(context, builder, *pair) for pair in pairs))

    for operands in (
        (_LanesType, _LanesType),
        (_LanesType, types.Number),
        (types.Number, _LanesType),
    ):
        lower_builtin(operation, *operands)(generate)


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: builder.select(
        builder.fcmp_ordered(symbol, left, right), _FLOATS(1.0), _FLOATS(0.0)
    )


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.iadd, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.eq, _comparison("=="))
_define(operator.lt, _comparison("<"))
