"""The only module that knows Numba: `@kernel` compiles a typed function, `Record` lays out its state."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])


class Record:
    """State that kernels share, held in one NumPy record, which compiles to a C struct.

    A subclass declares each field as `Annotated[type in Python, NumPy format]`.
    """

    @classmethod
    @cache
    def describe(cls) -> np.dtype[np.void]:
        hints = get_type_hints(cls, include_extras=True)
        return np.dtype([(name, get_args(hint)[1]) for name, hint in hints.items()], align=True)

    @classmethod
    def allocate(cls) -> Self:
        """A record of zeros."""
        return cast(Self, np.zeros(1, cls.describe()).view(np.recarray)[0])


def kernel(function: Function) -> Function:
    """Compile now, for exactly the annotated signature.

    A cached recursive function with a second signature crashes the next process that loads it,
    and so do mutually recursive ones. A kernel may call itself, but never with a bare literal,
    and Numba cannot type a `:=` in the condition of its `while`.
    """
    signature = inspect.signature(function)
    arguments = [_translate(parameter.annotation) for parameter in signature.parameters.values()]
    compiled = numba.njit(
        _translate(signature.return_annotation)(*arguments),
        cache=True,
        nogil=True,
        error_model="numpy",
        _nrt=False,
    )
    others_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return cast(Function, compiled(function))
    finally:
        numba.config.CACHE_DIR = others_cache


def _translate(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:  # A flat array, with its NumPy format.
        return numba.from_dtype(np.dtype(get_args(annotation)[1]))[::1]
    if annotation is None:
        return numba.void
    if issubclass(annotation, Record):
        return numba.from_dtype(annotation.describe())
    return {int: numba.int64, bool: numba.boolean}[annotation]


def _locate_cache() -> Path:
    # Numba notices neither an edit to a callee in another file nor a change of bounds checking.
    digest = hashlib.sha256(repr(numba.config.BOUNDSCHECK).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("openfour") / "kernels" / digest.hexdigest()[:16]


_CACHE = _locate_cache()
