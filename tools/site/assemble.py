#!/usr/bin/env python3
"""Joins the page and its WebAssembly back end into OUT/web and OUT/jiuqi-VERSION.html.

Usage: tools/site/assemble.py WEB_BUILD DEFAULT_BOOK LICENCE_FOLDER OUT
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

SITE = Path(__file__).resolve().parent
PAGE = SITE.parent / "web"
ICON_SIZES = (192, 512)


def output_of(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def bundle(entry: Path, *options: str) -> str:
    return output_of("esbuild", entry, "--bundle", "--charset=utf8", *options).decode()


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def data_address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def policy_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def constants(**values: object) -> str:
    """JavaScript that defines them, and that may stand within a <script>."""
    lines = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return lines.replace("<", "\\u003c")


def make_page(script: str, links: str, own_files: str, footer: str) -> str:
    """index.html with all its code inside. Its policy lets it reach nothing but `own_files`."""
    frame = (PAGE / "index.html").read_text(encoding="utf-8")
    style_link = re.compile(r' *<link rel="stylesheet" href="(.*?)">\n')
    sheets = [*(PAGE / name for name in style_link.findall(frame)), SITE / "site.css"]
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    policy = (
        f"default-src 'none'; script-src {policy_hash(script)} 'wasm-unsafe-eval'; "
        f"style-src {policy_hash(style)}; img-src data: {own_files}; connect-src {own_files}; "
        f"worker-src blob: {own_files}; manifest-src {own_files}; base-uri 'none'; "
        "form-action 'none'"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<style>{style}</style>'
    icon = data_address((PAGE / "icon.svg").read_bytes(), "image/svg+xml")
    frame = style_link.sub("", frame).replace('"icon.svg"', f'"{icon}"')
    before, after = re.split(r'<script type="module" src="main.js"></script>', frame)
    body, end = after.split("</body>")
    head += f'\n{links}<script type="module">{script}</script>'
    return f"{before}{head}{body}{footer}</body>{end}"


def file_links(backend: str, book: str) -> str:
    return f'<link id="backend-file" href="{backend}">\n<link id="book-file" href="{book}">\n'


def write_site(folder: Path, script: str, backend: bytes, book: bytes, licences: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    names = []

    def add(stem: str, ending: str, content: bytes) -> str:
        names.append(f"{stem}-{short_hash(content)}{ending}")
        (folder / names[-1]).write_bytes(content)
        return names[-1]

    icons = [
        {
            "src": add("icon", ".png", output_of("rsvg-convert", f"-w{size}", PAGE / "icon.svg")),
            "sizes": f"{size}x{size}",
        }
        for size in ICON_SIZES
    ]
    manifest = {
        "name": "久棋 Jiu Qi",
        "short_name": "久棋",
        "start_url": "index.html",
        "display": "standalone",
        "theme_color": "#8a2432",
        "icons": icons,
    }
    # The manifest keeps its name, by which an installed copy looks for changes.
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    links = '<link rel="manifest" href="manifest.json">\n'
    links += f'<link rel="apple-touch-icon" href="{icons[0]["src"]}">\n'
    # Not .gz, which some hosts would unpack on the way.
    footer = file_links(add("backend", ".bin", backend), add("book", ".bin", book))
    page = make_page(script, links, "'self'", footer).encode()
    (folder / "index.html").write_bytes(page)
    (folder / "licences.txt").write_text(licences, encoding="utf-8")
    worker = constants(BUILD=short_hash(page), FILES=names).encode()
    (folder / "service-worker.js").write_bytes(worker + (SITE / "service-worker.js").read_bytes())


def main(build: Path, default_book: Path, licence_folder: Path, out: Path) -> None:
    cache = (build / "CMakeCache.txt").read_text(encoding="utf-8")
    [version] = re.findall(r"^CMAKE_PROJECT_VERSION:STATIC=(.*)", cache, re.MULTILINE)
    backend, book = (
        gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)
        for path in (build / "backend.wasm", default_book)
    )
    worker = f"{(build / 'backend.js').read_text(encoding='utf-8')}\n{bundle(SITE / 'worker.js')}"
    code = bundle(SITE / "main.js", "--format=esm")
    identity = short_hash(backend + book + (worker + code).encode())
    script = constants(BUILD=identity, WORKER_SOURCE=worker) + code
    licences = "\n\n".join(
        f"==== {path.name}\n\n{path.read_text(encoding='utf-8')}"
        for path in (SITE.parent.parent / "LICENSE", *sorted(licence_folder.iterdir()))
    )

    write_site(out / "web", script, backend, book, licences)
    footer = file_links(*(data_address(file, "application/gzip") for file in (backend, book)))
    footer += f'<template id="licences">{html.escape(licences)}</template>\n'
    page = make_page(script, "", "data:", footer)
    (out / f"jiuqi-{version}.html").write_bytes(page.encode())


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
