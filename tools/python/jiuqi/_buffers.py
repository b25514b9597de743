"""Arrays of numbers on their way to and from the library, without importing NumPy."""

from __future__ import annotations

import ctypes
from array import array
from typing import Any

#: NumPy's or PyTorch's array, or anything with the buffer protocol.
ArrayLike = Any


def pointer(buffer: Any) -> Any:
    """For the library to read or write. It keeps the buffer alive, and in place."""
    return (ctypes.c_char * memoryview(buffer).nbytes).from_buffer(buffer)


def shaped(memory: bytearray, code: Any, *shape: int) -> memoryview:
    """A view of memory that the library has filled. One of no rows can have no shape."""
    return memoryview(memory).cast(code, shape) if memory else memoryview(memory)


def view_of(name: str, values: ArrayLike) -> memoryview:
    if hasattr(values, "__array__"):  # a tensor has no buffer, but its array shares its memory
        values = values.__array__()
    try:
        return memoryview(values)
    except TypeError:
        raise TypeError(f"{name} must be an array, not {type(values).__name__}") from None


def packed(view: memoryview) -> memoryview:
    """Its bytes, row after row, as pointer() takes them. They are copied only if need be."""
    in_place = view.nbytes and view.c_contiguous and not view.readonly
    return view.cast("B") if in_place else memoryview(bytearray(view))


def integers(name: str, values: ArrayLike, count: int) -> array[int]:
    """`count` integers of any type and order in memory, as a new int64 array."""
    if isinstance(values, (list, tuple, range)):
        numbers: Any = values
    else:
        view = view_of(name, values)
        if view.format[-1] not in "bhilqnBHILQN":
            kind = getattr(values, "dtype", repr(view.format))
            raise TypeError(f"{name} must be integers, not {kind}")
        code = {1: "b", 2: "h", 4: "i", 8: "q"}[view.itemsize]
        numbers = array(code.upper() if view.format[-1].isupper() else code, view.tobytes())
        if view.format[0] in ">!":
            numbers.byteswap()
    if len(numbers) != count:
        raise ValueError(f"{count} {name} are needed, one for each row, not {len(numbers)}")
    try:
        return array("q", numbers)
    except TypeError as error:
        raise TypeError(f"{name} must be integers: {error}") from None
    except OverflowError:  # the library refuses these as well, and says which row
        return array("q", (max(-(2**63), min(int(number), 2**63 - 1)) for number in numbers))
