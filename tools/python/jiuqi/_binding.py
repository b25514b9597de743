"""jiuqi.h through ctypes. Whatever could crash Python is made safe here."""

from __future__ import annotations

import ctypes
import operator
import os
import sys
import threading
from ctypes import byref, c_bool, c_char_p, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, Union

FilePath = Union[str, "os.PathLike[str]"]


class IllegalMove(ValueError):
    """A move or action is misspelt, or against the rules."""

    __module__ = "jiuqi"


class StateError(ValueError):
    """A call cannot be made now: the game is over, a move is half made, or an engine is busy."""

    __module__ = "jiuqi"


# By the codes of jiuqi.h. Any other is a ValueError.
_EXCEPTIONS = {2: IllegalMove, 3: StateError, 4: OSError, 5: MemoryError}

#: What the numbers in a batch's `turns` and `results` stand for, as in jiuqi.h.
RESULTS = (None, "white", "black", "draw")

Progress = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)

# Each function of jiuqi.h as "RESULT:ARGUMENTS", in these letters.
_TYPES: dict[str, Any] = {
    "-": None,
    "b": c_bool,
    "i": c_int,
    "l": c_int64,
    "u": c_uint64,
    "t": c_char_p,  # text
    "p": c_void_p,  # a handle, or somewhere to put an answer
    "e": c_void_p,  # the error
    "f": Progress,
}
# These keep the GIL: they take microseconds, and getting it back from a busy thread takes 5 ms.
_QUICK = """
    version t:            error_code i:p         error_message t:p      error_free -:p
    rules_parse p:te      rules_free -:p         rules_name t:p         rules_yaml t:p
    board_new p:pte       board_copy p:pe        board_free -:p         board_rules p:pe
    board_push b:pte      board_pop t:pe         board_is_legal b:pt    board_plies i:p
    board_move t:pi       board_fen t:pi         board_size i:p         board_turn i:p
    board_phase t:p       board_result i:p       board_ending t:p       board_stones -:pp
    moves_new p:pe        moves_next t:pi        moves_free -:p         board_random_move t:pue
    board_stage t:p       board_focus i:p        board_action_mask i:pp board_push_action t:pie
    board_removals_due i:p                       board_action_of i:pti  board_cancel_actions -:p
    board_pop_action b:ppe                       board_action i:pi      board_observation -:pp
    board_equal b:pp      board_zobrist_key u:p  board_mirrored p:pie   board_mirror_move t:ptie
    batch_board p:pibe    batch_free -:p         record_moves t:pe      record_set_moves b:pte
    reader_warnings t:p   reader_free -:p        record_new p:pe        record_free -:p
    record_board p:pe     record_result i:p      record_key t:pi        record_set_result b:pie
    record_header t:pt    record_text t:pte      record_set_header b:ptte
    book_probe t:ppe      book_free -:p          engine_free -:p        engine_evaluate b:pppe
    search_new p:e        search_free -:p        search_set b:ptle      search_stop -:p
    search_on_progress -:pfp                     rollout_new p:e        rollout_free -:p
    rollout_set b:ptte    stats_add b:ppe        stats_free -:p
    find_new p:e          find_free -:p          find_add b:ppte        find_set_position b:ppe
"""
_SLOW = """
    rules_load p:te       reader_open p:tpte     reader_next b:ppe      book_open p:te
    engine_new_with_weights p:te                 engine_set b:ptte      engine_new_game -:p
    engine_play t:pppe    engine_analyze t:pppe  book_tree t:ppie       book_games t:ppie
    rollout_run t:pppe    stats_new p:ie         stats_json t:pe        stats_set b:ptte
    find_set b:ptte       find_add_book b:ppe    find_json t:pie
    batch_new p:ptie      batch_observe -:pppp   batch_step b:ppppppe
    mirror_observations b:pplpe                  mirror_actions b:pplppe
    mirror_masks b:pplpipe
"""


def _load() -> SimpleNamespace:
    suffix = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
    path = str(Path(__file__).resolve().with_name("libjiuqi" + suffix))
    functions = {}
    for loader, signatures in ((ctypes.PyDLL, _QUICK), (ctypes.CDLL, _SLOW)):
        try:
            library = loader(path)
        except OSError as error:
            raise ImportError(f"jiuqi cannot load its library: {error}") from None
        words = signatures.split()
        for name, signature in zip(words[::2], words[1::2]):
            function = functions[name] = library["jiuqi_" + name]
            function.restype = _TYPES[signature[0]]
            function.argtypes = [_TYPES[letter] for letter in signature[2:]]
    return SimpleNamespace(**functions)


lib = _load()


def library_version() -> str:
    return str(lib.version().decode())


def _raise(error: c_void_p) -> NoReturn:
    kind = _EXCEPTIONS.get(lib.error_code(error), ValueError)
    message = lib.error_message(error).decode(errors="replace")
    lib.error_free(error)
    raise kind(message)


def attempt(function: Any, *arguments: object) -> Any:
    """Calls a function whose last argument is the error, and raises that."""
    error = c_void_p()
    answer = function(*arguments, byref(error))
    if error:
        _raise(error)
    return answer


class Handle:
    """Owns one handle of the library.

    Only garbage collection frees it, so it outlives every call that it is passed to. The lock keeps
    threads from using it at once.
    """

    __slots__ = ("_as_parameter_", "_free", "lock")

    def __init__(self, address: int, free: Any) -> None:
        self._as_parameter_ = c_void_p(address)
        self._free = free
        self.lock = threading.RLock()

    def __del__(self) -> None:
        if hasattr(self, "_free"):  # Ctrl-C may have cut __init__ short
            # A finaliser in the same garbage may still use this, so it must find nothing to pass.
            address = self._as_parameter_
            del self._as_parameter_
            self._free(address)

    def __reduce__(self) -> NoReturn:
        raise TypeError("this jiuqi object cannot be pickled or copied: make another")

    def ask(self, function: Any, *arguments: object) -> Any:
        """Calls a function that cannot fail."""
        with self.lock:
            return function(self, *arguments)

    def attempt(self, function: Any, *arguments: object) -> Any:
        with self.lock:
            return attempt(function, self, *arguments)


def text_argument(name: str, text: object) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{name} holds a NUL character")
    return text.encode()


def path_argument(name: str, path: object) -> bytes:
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"{name} must be a str or a path, not {type(path).__name__}")
    encoded = os.fsencode(path)
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{name} is empty or holds a NUL character")
    return encoded


def int_argument(name: str, value: Any) -> int:
    """Takes NumPy's integers too."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None


def attempt_on_file(path: bytes | None, function: Any, *arguments: object) -> Any:
    """As attempt(), but an OSError becomes the very one that Python has for the cause."""
    try:
        return attempt(function, *arguments)
    except OSError as error:
        failure = error
    if path:
        open(os.fsdecode(path), "rb").close()
    raise failure
