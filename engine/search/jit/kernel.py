"""`@kernel` compiles a typed function with Numba, and `Struct` lays out the state that kernels share."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable

from engine.search.jit.cache import CacheLocator

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHE_LINE = 64


class Struct:
    """State that kernels share, held in one NumPy record, which Numba compiles to a C struct.

    A subclass declares each field as another struct, or as `Annotated[type in Python, NumPy format]`.
    """

    @classmethod
    @cache
    def make_dtype(cls) -> np.dtype[np.void]:
        """The NumPy layout of the annotated fields, with each array aligned to a cache line."""
        hints = get_type_hints(cls, include_extras=True)
        formats = [
            np.dtype(get_args(hint)[1]) if get_args(hint) else hint.make_dtype() for hint in hints.values()
        ]
        offsets, end = [], 0
        for field in formats:
            offsets.append(end + -end % (_CACHE_LINE if field.itemsize > 8 else 8))
            end = offsets[-1] + field.itemsize
        layout = {"names": list(hints), "formats": formats, "offsets": offsets, "itemsize": end + -end % 8}
        return cast(np.dtype[np.void], np.dtype(cast(Any, layout), align=True))

    @classmethod
    def allocate(cls, spare_bytes: int = 0) -> Self:
        """A new instance that is all zeros, starts on a cache line, and owns `spare_bytes` after it."""
        size = cls.make_dtype().itemsize
        buffer = np.zeros(size + spare_bytes + _CACHE_LINE, np.uint8)
        start = -buffer.ctypes.data % _CACHE_LINE
        return cast(Self, buffer[start : start + size].view(cls.make_dtype()).view(np.recarray)[0])

    @classmethod
    def clear(cls, instance: Self) -> None:
        """Make every field of the instance zero."""
        for name in cls.make_dtype().names or ():
            setattr(instance, name, 0)


def kernel(function: Function) -> Function:
    """Compile the function at once, or load it from the cache, for exactly its annotated signature.

    A cached recursive function with a second signature crashes the next process that loads it, and so do
    mutually recursive functions. A kernel may call itself, but not with a bare literal as an argument, which
    would add a signature. Numba cannot always infer the type of a `:=` in a condition.
    """
    signature = inspect.signature(function)
    arguments = [_to_numba_type(parameter.annotation) for parameter in signature.parameters.values()]
    compiled = numba.njit(
        _to_numba_type(signature.return_annotation)(*arguments),
        cache=True,
        nogil=True,
        error_model="numpy",
        _nrt=False,
        no_cfunc_wrapper=True,
    )
    previous_locators, numba.config.CACHE_LOCATOR_CLASSES = (
        numba.config.CACHE_LOCATOR_CLASSES,
        f"{CacheLocator.__module__}.{CacheLocator.__name__}",
    )
    try:
        return cast(Function, compiled(function))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = previous_locators


def inline_kernel(function: Function) -> Function:
    """A function that is compiled into each kernel that calls it. Unlike a kernel, it can return a vector."""
    return cast(Function, register_jitable(forceinline=True, error_model="numpy", _nrt=False)(function))


def _to_numba_type(annotation: Any) -> Any:
    # An array is annotated with its NumPy element format, and then its number of dimensions if that is not 1.
    if get_origin(annotation) is Annotated:
        _, element, *dimensions = get_args(annotation)
        return numba.types.Array(numba.from_dtype(np.dtype(element)), max(dimensions, default=1), "C")
    if annotation is None:
        return numba.void
    if issubclass(annotation, Struct):
        return numba.from_dtype(annotation.make_dtype())
    return {int: numba.int64, bool: numba.boolean, float: numba.float64}[annotation]
