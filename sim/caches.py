"""Helps the caches that a scenario's variants share."""

from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import blake2b
from types import MethodType
from typing import TypeVar
from weakref import proxy

import numpy as np

Result = TypeVar("Result")


def memoized(method: Callable[..., Result], most: int | None = None) -> Callable[..., Result]:
    """Gives a bound method that remembers its answers, for its object to keep.

    It holds the object weakly, or else a vast map would stay until garbage was next collected.
    """
    assert isinstance(method, MethodType)
    return lru_cache(most)(partial(method.__func__, proxy(method.__self__)))


def fingerprint(*arrays: np.ndarray) -> bytes:
    """Gives a short key that is the same for equal arrays, so that equal maps can share a cache."""
    digest = blake2b(str([array.shape for array in arrays]).encode())
    for array in arrays:
        digest.update(array.tobytes())
    return digest.digest()
