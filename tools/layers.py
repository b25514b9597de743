#!/usr/bin/env python3
"""Checks the layout of the C code in src, tools and tests, as docs/architecture.md gives it.

Usage: tools/layers.py [ROOT]
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

FOLDERS = """os base rules patterns eval search notation record book/store book/build book
    engine train match research session study app api"""
# Each may include only itself and those before it.
LAYERS = [
    *(f"src/{folder}" for folder in FOLDERS.split()),
    "tools",
    "tests",
]
# What every system has: standard C without its signals and locales, and the libraries in use.
PORTABLE_HEADERS = set(
    """assert.h ctype.h errno.h float.h inttypes.h limits.h math.h stdalign.h stdarg.h stdatomic.h
    stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h arm_neon.h immintrin.h
    wasm_simd128.h iconv.h jansson.h jiuqi.h lmdb.h microhttpd.h yaml.h""".split()
)
# Those headers also declare calls that Windows lacks, or where it takes no UTF-8.
UNPORTABLE_CALL = re.compile(
    r"(?<![\w.>])(fopen|freopen|remove|rename|tmpfile|getenv|system|popen|realpath|mkstemp|getline"
    r"|fmemopen|open_memstream|asprintf|strndup|stpcpy|memmem|strcasestr|localtime_r|gmtime_r)\("
)
# These may call the system, as may the tests, which run on POSIX.
SYSTEM_CODE = ("src/os/", "tools/jiuqi/play/line_editor.c", "tools/install/", "tests/")

COMMENT_OR_LITERAL = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'""")
INCLUDE = re.compile(r'^#include ([<"])(.+?)[>"]', re.MULTILINE)
FUNCTION = re.compile(r"^(?!static|typedef)\w[\w *]*[ *](\w+)\([^;{}]*\) \{$", re.MULTILINE)
TYPE = re.compile(
    r"^\} (\w+);"  # typedef struct {...} Name;
    r"|^typedef .*\} (\w+);"  # the same on one line
    r"|^typedef [\w *]*?\(\*(\w+)\)"  # a pointer to a function
    r"|^typedef (?!struct |enum |union )[\w *]*?(\w+)(?: __attribute__|[(\[;])"
    r"|^(?:typedef )?struct (\w+) \{",
    re.MULTILINE,
)

Sources = dict[str, str]


def code_of(text: str) -> str:
    return COMMENT_OR_LITERAL.sub('""', text)


def layer_of(path: str) -> int:
    """The place in LAYERS, or -1."""
    return next((i for i, layer in enumerate(LAYERS) if path.startswith(f"{layer}/")), -1)


def includes_of(path: str, sources: Sources) -> Iterator[str]:
    """The project's files that a file includes."""
    for bracket, name in INCLUDE.findall(sources[path]):
        places = [f"{root}/{name}" for root in ("src", "tools", "tests", Path(path).parent)]
        if bracket == '"':
            yield from [place for place in places if place in sources][:1]


def check_order(sources: Sources) -> Iterator[str]:
    for path in sources:
        if layer_of(path) < 0:
            yield f"{path}: is in no layer"
            continue
        for included in includes_of(path, sources):
            if layer_of(included) > layer_of(path):
                yield f"{path}: includes {included}, of a later layer"


def check_system_use(sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        if path.startswith(SYSTEM_CODE):
            continue
        for bracket, name in INCLUDE.findall(text):
            if bracket == "<" and name not in PORTABLE_HEADERS:
                yield f"{path}: includes <{name}>, which is for src/os"
        for name in UNPORTABLE_CALL.findall(code_of(text)):
            yield f"{path}: calls {name}(), which is not the same on Windows"


def find_circles(uses: dict[str, set[str]]) -> Iterator[str]:
    while True:
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            yield f"a circle: {' -> '.join(circle)}"
            uses[circle[0]].remove(circle[1])


def check_circles(sources: Sources) -> Iterator[str]:
    """Among headers by what they include, and among the other files by what they call."""
    yield from find_circles({path: set(includes_of(path, sources)) for path in sources})
    code = {path: code_of(text) for path, text in sources.items() if path.endswith(".c")}
    homes = {name: path for path in code for name in FUNCTION.findall(code[path]) if name != "main"}
    calls = {}
    for path, text in code.items():
        own = set(re.findall(r"^\w[\w *]*[ *](\w+)\(", text, re.MULTILINE))
        names = set(re.findall(r"(?<![\w.>])\w+", text)) - own
        reached = {homes[name] for name in names if name in homes}
        calls[path] = {home for home in reached if layer_of(home) <= layer_of(path)}
    yield from find_circles(calls)


def check_type_names(sources: Sources) -> Iterator[str]:
    homes = defaultdict(set)
    for path, text in sources.items():
        for names in TYPE.findall(code_of(text)):
            homes["".join(names)].add(path)
    for name, paths in homes.items():
        if len(paths) > 1:
            yield f"the type {name} is defined in {' and '.join(sorted(paths))}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent)
    sources = {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
        for folder in ("src", "tools", "tests")
        for path in sorted((root / folder).rglob("*.[ch]"))
        if "node_modules" not in path.parts
    }
    checks = (check_order, check_system_use, check_circles, check_type_names)
    faults = [fault for check in checks for fault in check(sources)]
    print("\n".join(faults) or f"{len(sources)} files are in order")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
