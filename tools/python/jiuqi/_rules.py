"""Rule sets."""

from __future__ import annotations

import json
from typing import Any, Mapping, Union

from ._binding import FilePath, Handle, attempt, attempt_on_file, lib, path_argument, text_argument

RulesLike = Union["Rules", FilePath, Mapping[str, Union[int, str]]]


class Rules:
    """A built-in rule set by its name, a file, or a mapping of keys such as {"size": 8}.

    str() gives it as the text of a file.
    """

    __module__ = "jiuqi"
    _handle: Handle

    def __init__(self, rules: RulesLike = "competition") -> None:
        if isinstance(rules, Rules):
            self._handle = rules._handle
        elif isinstance(rules, Mapping):
            self.__setstate__(json.dumps(dict(rules)))  # JSON is YAML
        else:
            path = path_argument("rules", rules)
            self._handle = Handle(attempt_on_file(path, lib.rules_load, path), lib.rules_free)

    @classmethod
    def _of_board(cls, board: Handle) -> Rules:
        rules = cls.__new__(cls)
        rules._handle = Handle(board.attempt(lib.board_rules), lib.rules_free)
        return rules

    @property
    def name(self) -> str:
        """The name of the built-in set with these values, or "custom"."""
        return str(lib.rules_name(self._handle).decode())

    def __str__(self) -> str:
        return str(lib.rules_yaml(self._handle).decode())

    def __repr__(self) -> str:
        return f"<jiuqi.Rules {self.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __getstate__(self) -> str:
        return str(self)

    def __setstate__(self, yaml: Any) -> None:
        text = text_argument("rules", yaml)
        self._handle = Handle(attempt(lib.rules_parse, text), lib.rules_free)
