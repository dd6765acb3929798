"""Intrinsics for kernels: SIMD vectors, bit scans, prefetching and a fast clock.

They work only inside kernels. Each emits portable LLVM code, and none reorders a sum of floats, so a search
gives the same result on every processor.
"""

import operator
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

Result = TypeVar("Result")

_INT64, _INT32 = ir.IntType(64), ir.IntType(32)


class Vector(Protocol):
    """A SIMD vector. In arithmetic, a plain number is broadcast to every lane."""

    def __add__(self, other: "Vector | float") -> "Vector": ...
    def __sub__(self, other: "Vector | float") -> "Vector": ...
    def __mul__(self, other: "Vector | float") -> "Vector": ...
    def __and__(self, other: "Vector | int") -> "Vector": ...
    def __or__(self, other: "Vector | int") -> "Vector": ...
    def __lshift__(self, other: "Vector | int") -> "Vector": ...
    def __rshift__(self, other: "Vector | int") -> "Vector": ...


class _VectorType(types.Type):  # type: ignore[misc]  # Numba has no types.
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        super().__init__(f"Vector({element}, {lanes})")


register_model(_VectorType)(
    lambda manager, vector: models.PrimitiveModel(
        manager, vector, ir.VectorType(manager.lookup(vector.element).get_value_type(), vector.lanes)
    )
)


class _Call:
    """The LLVM builder, argument types and argument values of one call that is being compiled."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.types, self.values = context, builder, signature.args, values
        self.result = context.get_value_type(signature.return_type)

    def broadcast(self, argument: int) -> Any:
        """The argument at this index as a vector of the first argument's type."""
        if isinstance(self.types[argument], _VectorType):
            return self.values[argument]
        number = self.context.cast(
            self.builder, self.values[argument], self.types[argument], self.types[0].element
        )
        blank = self.values[0].type(ir.Undefined)
        first = self.builder.insert_element(blank, number, _INT32(0))
        return self.builder.shuffle_vector(first, blank, ir.VectorType(_INT32, self.types[0].lanes)(None))

    def compare(self, relation: str, left: Any, right: Any) -> Any:
        element = self.types[0].element
        if isinstance(element, types.Float):
            return self.builder.fcmp_ordered(relation, left, right)
        return (self.builder.icmp_signed if element.signed else self.builder.icmp_unsigned)(
            relation, left, right
        )

    def compare_to_mask(self, relation: str) -> Any:
        flags = self.compare(relation, self.values[0], self.broadcast(1))
        return self.builder.zext(self.builder.bitcast(flags, ir.IntType(self.types[0].lanes)), _INT64)

    def multiply_wide(self) -> Any:
        wide = ir.VectorType(_INT32, self.types[0].lanes)
        return self.builder.mul(*(self.builder.sext(vector, wide) for vector in self.values))

    def pick_lanes(self, vector: Any, lanes: range) -> Any:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(_INT32, len(lanes))(list(lanes)))

    def reduce(self, combine: Callable[[Any, Any], Any]) -> Any:
        """Combine the two halves of the first argument, again and again, until one lane is left."""
        vector = self.values[0]
        while half := vector.type.count // 2:
            vector = combine(
                self.pick_lanes(vector, range(half)), self.pick_lanes(vector, range(half, 2 * half))
            )
        return self.builder.extract_element(vector, _INT32(0))

    def vector_pointer(self, vector: Any) -> Any:
        """The address of the first argument, which is an array, cast to a pointer to this vector type."""
        array = self.context.make_array(self.types[0])(self.context, self.builder, self.values[0])
        if self.context.enable_boundscheck:
            cgutils.do_boundscheck(self.context, self.builder, _INT64(vector.count - 1), array.nitems)
        return self.builder.bitcast(array.data, vector.as_pointer())

    def call_function(self, name: str, result: Any, *values: Any) -> Any:
        signature = ir.FunctionType(result, [value.type for value in values])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, signature, name), values)


def _intrinsic(
    _: Callable[..., Result] | type[Result], typer: Callable[..., Any]
) -> Callable[[Callable[[_Call], Any]], Callable[..., Result]]:
    """Register a code generator as a function that kernels can call.

    The first argument is the result's type for mypy. `typer` maps the arguments' Numba types to the result's.
    """

    def register(emit: Any) -> Any:
        type_callable(emit)(lambda _: typer)
        lower_builtin(emit, types.VarArg(types.Any))(lambda *call: emit(_Call(*call)))
        return emit

    return register


def _define_arithmetic(operation: Any, name: str) -> None:
    def emit(call: _Call) -> Any:
        prefix = "f" if isinstance(call.types[0].element, types.Float) else ""
        return getattr(call.builder, prefix + name)(call.values[0], call.broadcast(1))

    type_callable(operation)(lambda _: lambda left, right: left if isinstance(left, _VectorType) else None)
    lower_builtin(operation, _VectorType, types.Any)(lambda *call: emit(_Call(*call)))


for _name in ("add", "sub", "mul", "and_", "or_"):
    _define_arithmetic(getattr(operator, _name), _name)
    _define_arithmetic(getattr(operator, f"i{_name.rstrip('_')}"), _name)
_define_arithmetic(operator.lshift, "shl")
_define_arithmetic(operator.rshift, "ashr")


def _type_load(array: Any, lanes: Any) -> Any:
    return _VectorType(array.dtype, lanes.literal_value) if isinstance(lanes, types.IntegerLiteral) else None


@_intrinsic(Vector, _type_load)
def load(call: _Call) -> Any:
    """`load(array, lanes)` reads the array's first elements as a vector. `lanes` must be a constant."""
    return call.builder.load(call.vector_pointer(call.result), align=1)


@_intrinsic(object, lambda array, vector: types.none)
def store(call: _Call) -> Any:
    """`store(array, vector)` overwrites the array's first elements."""
    call.builder.store(call.values[1], call.vector_pointer(call.values[1].type), align=1)
    return call.context.get_dummy_value()


@_intrinsic(object, lambda array, vector: types.none)
def add_to(call: _Call) -> Any:
    """`add_to(array, vector)` adds a vector of floats to the array's first elements."""
    pointer = call.vector_pointer(call.values[1].type)
    call.builder.store(
        call.builder.fadd(call.builder.load(pointer, align=1), call.values[1]), pointer, align=1
    )
    return call.context.get_dummy_value()


@_intrinsic(Vector, lambda vector, number: vector)
def full_like(call: _Call) -> Any:
    """`full_like(vector, number)` is a vector of the same type, with the number in every lane."""
    return call.broadcast(1)


@_intrinsic(Vector, lambda vector, least: vector)
def maximum(call: _Call) -> Any:
    """`maximum(vector, other)` is the greater of the two in each lane."""
    vector, least = call.values[0], call.broadcast(1)
    return call.builder.select(call.compare(">", vector, least), vector, least)


@_intrinsic(Vector, lambda vector, most: vector)
def minimum(call: _Call) -> Any:
    """`minimum(vector, other)` is the lesser of the two in each lane."""
    vector, most = call.values[0], call.broadcast(1)
    return call.builder.select(call.compare("<", vector, most), vector, most)


@_intrinsic(Vector, lambda vector: _VectorType(types.float32, vector.lanes))
def to_float32(call: _Call) -> Any:
    """`to_float32(vector)` converts signed integers to floats."""
    return call.builder.sitofp(call.values[0], call.result)


@_intrinsic(Vector, lambda vector: _VectorType(types.int16, vector.lanes))
def to_int16(call: _Call) -> Any:
    """`to_int16(vector)` truncates floats, which must be within the range of 16 bits."""
    return call.builder.fptosi(call.values[0], call.result)


@_intrinsic(int, lambda vector, least: types.int64)
def mask_at_least(call: _Call) -> Any:
    """`mask_at_least(vector, least)` has a bit set for each lane that reaches `least`, up to 63 lanes."""
    return call.compare_to_mask(">=")


@_intrinsic(int, lambda vector, other: types.int64)
def mask_unequal(call: _Call) -> Any:
    """`mask_unequal(vector, other)` has a bit set for each lane that differs, up to 63 lanes."""
    return call.compare_to_mask("!=")


@_intrinsic(int, lambda vector: types.int64)
def reduce_max(call: _Call) -> Any:
    """`reduce_max(vector)` is the largest lane of a vector of unsigned integers."""
    largest = call.reduce(
        lambda left, right: call.builder.select(call.compare(">", left, right), left, right)
    )
    return call.builder.zext(largest, _INT64)


@_intrinsic(int, lambda left, right: types.int64)
def dot(call: _Call) -> Any:
    """`dot(left, right)` is the dot product of two vectors of 16-bit integers, summed in 32 bits."""
    name = f"llvm.vector.reduce.add.v{call.types[0].lanes}i32"
    return call.builder.sext(call.call_function(name, _INT32, call.multiply_wide()), _INT64)


@_intrinsic(Vector, lambda left, right: _VectorType(types.int32, left.lanes // 2))
def multiply_add_pairs(call: _Call) -> Any:
    """`multiply_add_pairs(left, right)` multiplies 16-bit lanes, and adds each two neighbours in 32 bits."""
    products, lanes = call.multiply_wide(), call.types[0].lanes
    return call.builder.add(*(call.pick_lanes(products, range(start, lanes, 2)) for start in (0, 1)))


@_intrinsic(float, lambda vector: types.float32)
def reduce_add(call: _Call) -> Any:
    """`reduce_add(vector)` sums floats in a fixed order."""
    return call.reduce(call.builder.fadd)


@_intrinsic(int, lambda bits: types.int64)
def count_trailing_zeros(call: _Call) -> Any:
    """`count_trailing_zeros(bits)` is the index of the lowest set bit. `bits` must not be zero."""
    return call.builder.cttz(call.values[0], cgutils.true_bit)


@_intrinsic(int, lambda bits: types.int64)
def count_ones(call: _Call) -> Any:
    """`count_ones(bits)` is the number of set bits."""
    return call.builder.ctpop(call.values[0])


@_intrinsic(int, lambda number: types.uint64)
def as_index(call: _Call) -> Any:
    """`as_index(number)` casts a subscript to unsigned, so that Numba omits its test for a negative index."""
    return call.context.cast(call.builder, call.values[0], call.types[0], types.uint64)


@_intrinsic(int, lambda address: types.int64)
def load_word(call: _Call) -> Any:
    """`load_word(address)` reads an aligned int64 atomically."""
    return call.builder.load_atomic(
        call.builder.inttoptr(call.values[0], _INT64.as_pointer()), "monotonic", 8
    )


@_intrinsic(object, lambda address, word: types.none)
def store_word(call: _Call) -> Any:
    """`store_word(address, word)` writes an aligned int64 atomically."""
    address = call.builder.inttoptr(call.values[0], _INT64.as_pointer())
    call.builder.store_atomic(call.values[1], address, "monotonic", 8)
    return call.context.get_dummy_value()


@_intrinsic(object, lambda address: types.none)
def prefetch(call: _Call) -> Any:
    """`prefetch(address)` starts to bring the memory there into the processor's cache."""
    address = call.builder.inttoptr(call.values[0], _INT64.as_pointer())
    for_reading, keep_close, as_data = _INT32(0), _INT32(3), _INT32(1)
    call.call_function("llvm.prefetch.p0", ir.VoidType(), address, for_reading, keep_close, as_data)
    return call.context.get_dummy_value()


@_intrinsic(int, lambda: types.int64)
def read_clock_ns(call: _Call) -> Any:
    """`read_clock_ns()` reads the same clock as `time.clock_gettime_ns(time.CLOCK_MONOTONIC)`."""
    parts = cgutils.alloca_once(call.builder, ir.ArrayType(_INT64, 2))
    call.call_function("clock_gettime", _INT32, _INT32(time.CLOCK_MONOTONIC), parts)
    seconds, nanoseconds = cgutils.unpack_tuple(call.builder, call.builder.load(parts))
    return call.builder.add(call.builder.mul(seconds, _INT64(10**9)), nanoseconds)


@_intrinsic(int, lambda address: types.int64)
def call_address(call: _Call) -> Any:
    """`call_address(address)` calls the C function there, which takes nothing and returns an int64."""
    function = call.builder.inttoptr(call.values[0], ir.FunctionType(_INT64, []).as_pointer())
    return call.builder.call(function, [])
