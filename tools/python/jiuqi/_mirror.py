"""Mirror images of observations, masks and actions, for one position or for many.

An observation tells its board's size and phase, so every function takes those of its rows. A
symmetry is a name or an index of SYMMETRIES, or an array with an index for each row. The answer is
new: a NumPy array for NumPy's or PyTorch's, and else a memoryview.
"""

from __future__ import annotations

from array import array
from typing import Any, NamedTuple, Union, cast

from ._binding import attempt, int_argument, lib
from ._buffers import ArrayLike, integers, packed, pointer, shaped, view_of
from ._grid import (
    ACTION_COUNT,
    GRID,
    GRID_POINTS,
    OBSERVATION_PLANES,
    OBSERVATION_SHAPE,
    OBSERVATION_SIZE,
)

#: The layout has only the first four, which keep the centre points. They are the names of `--view`.
SYMMETRIES = (
    *("normal", "half-turn", "diagonal", "anti-diagonal"),
    *("mirror-letters", "mirror-numbers", "turn-left", "turn-right"),
)
LAYOUT_SYMMETRY_COUNT = 4

Symmetry = Union[str, int]


def symmetry_index(symmetry: Symmetry) -> int:
    if symmetry in SYMMETRIES:
        return SYMMETRIES.index(str(symmetry))
    if isinstance(symmetry, str) or not 0 <= int_argument("a symmetry", symmetry) < len(SYMMETRIES):
        raise ValueError(f"a symmetry is one of {SYMMETRIES} or its index, not {symmetry!r}")
    return int(symmetry)


def symmetry_counts(observations: ArrayLike) -> memoryview:
    """For each row 4 in the layout and 8 in battle: draw its symmetry from below that."""
    first = OBSERVATION_PLANES.index("battle") * GRID_POINTS
    in_battle = _observation_bytes(observations)[first::OBSERVATION_SIZE].tobytes()
    counts = bytes([LAYOUT_SYMMETRY_COUNT] + [len(SYMMETRIES)] * 255)
    return memoryview(bytearray(in_battle.translate(counts)))


def mirror_observations(observations: ArrayLike, symmetry: Symmetry | ArrayLike) -> Any:
    """Raises ValueError if a row's phase lacks its symmetry, as the next two do."""
    rows = _rows(observations, symmetry)
    images = _copy(observations)
    attempt(lib.mirror_observations, *rows, pointer(images))
    return images


def mirror_masks(observations: ArrayLike, symmetry: Symmetry | ArrayLike, masks: ArrayLike) -> Any:
    """For ACTION_COUNT numbers a row, of any type: masks, policies or visit counts."""
    rows, view = _rows(observations, symmetry), view_of("masks", masks)
    if "O" in view.format or not _has_rows(view, ACTION_COUNT, rows.length):
        raise ValueError(f"masks must be {rows.length} rows of {ACTION_COUNT}, not {view.shape}")
    images = _copy(masks)
    attempt(lib.mirror_masks, *rows, pointer(packed(view)), view.itemsize, pointer(images))
    return images


def mirror_actions(
    observations: ArrayLike, symmetry: Symmetry | ArrayLike, actions: int | ArrayLike
) -> Any:
    """For an action a row, which come back as int64; or for one position's action as an int."""
    rows, single = _rows(observations, symmetry), _is_single(actions)
    numbers = integers("actions", [actions] if single else actions, rows.length)
    images = array("q", numbers)
    attempt(lib.mirror_actions, *rows, pointer(numbers), pointer(images))
    if single:
        return images[0]
    if not hasattr(actions, "__array__"):
        return memoryview(images)
    wide = cast(Any, actions).__array__().astype("int64")
    wide.flat = images
    return wide


class _Rows(NamedTuple):
    """The arguments with which the library's three functions begin."""

    observations: Any
    symmetries: Any
    length: int


def _is_single(values: object) -> bool:
    return isinstance(values, (str, int, float)) or getattr(values, "ndim", None) == 0


def _has_rows(view: memoryview, size: int, count: int) -> bool:
    """Its last axes must make up a row: with the planes last, say, the total alone would fit."""
    shape = view.shape or ()
    fits = len(shape) == 1 or shape[-1:] in ((size,), (GRID_POINTS,)) or shape[-2:] == GRID
    return fits and view.nbytes == count * size * view.itemsize


def _observation_bytes(observations: ArrayLike) -> memoryview:
    view = view_of("observations", observations)
    if view.format[-1] not in "Bb":
        raise TypeError("observations must be uint8: mirror them before converting them")
    if not _has_rows(view, OBSERVATION_SIZE, view.nbytes // OBSERVATION_SIZE):
        raise ValueError(f"an observation has the shape {OBSERVATION_SHAPE}, unlike {view.shape}")
    return packed(view)


def _rows(observations: ArrayLike, symmetry: Symmetry | ArrayLike) -> _Rows:
    memory = _observation_bytes(observations)
    count = len(memory) // OBSERVATION_SIZE
    if _is_single(symmetry):
        symmetries = array("q", [symmetry_index(symmetry)]) * count
    else:
        symmetries = integers("symmetries", symmetry, count)
    return _Rows(pointer(memory), pointer(symmetries), count)


def _copy(values: ArrayLike) -> Any:
    if hasattr(values, "__array__"):
        return values.__array__().copy()
    view = memoryview(values)
    return shaped(bytearray(view), view.format[-1], *view.shape or ())
