"""Unpacks the Windows zip under a Chinese path, and uses every command under Wine.

Usage: tests/windows/zip_test.py ZIP NATIVE_PROGRAM [UNITTEST_OPTION...]
"""

import contextlib
import http.client
import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import tarfile
import tempfile
import termios
import time
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINE = str(ROOT / "tools/wine.sh")
PATIENCE_S = 180
INTERRUPTED = 130
QUICK = ["--rules", "small", "--nodes", "50"]
WINDOWS_DLLS = "advapi32 dbghelp iphlpapi kernel32 msvcrt ntdll ole32 shell32 user32 userenv ws2_32"
archive = native = home = None


def setUpModule():
    global home
    scratch = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()), "久棋 比赛")
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(scratch)
    (home,) = scratch.iterdir()
    # Wine's services start with its first program and keep that one's streams, so let it be this.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([WINE, "cmd", "/c", "exit"], check=True, **quiet)
    unittest.enterModuleContext(subprocess.Popen([WINE, "cmd"], stdin=subprocess.PIPE, **quiet))


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def running_copies():
    """How many processes run the unpacked program."""
    count = 0
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            program = command.read_bytes().split(b"\0")[0].replace(b"\\", b"/")
            count += program.endswith(bytes(home / "jiuqi.exe"))
    return count


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


class Talk:
    """A running program, on pipes or on a terminal, which Wine makes into a console."""

    def __init__(self, command, folder, on_console):
        self.seen = b""
        if on_console:
            self.input, theirs = pty.openpty()
            termios.tcsetwinsize(theirs, (50, 200))
            modes = termios.tcgetattr(theirs)
            modes[0] &= ~termios.ICRNL  # Enter stays Enter, even before Wine begins to read
            termios.tcsetattr(theirs, termios.TCSANOW, modes)
            self.output = os.dup(self.input)
            ends = [theirs] * 3
            command = ["setsid", "--ctty", *command]
        else:
            (their_input, self.input), (self.output, theirs) = os.pipe(), os.pipe()
            ends = [their_input, theirs, theirs]
        # Wine's console knows no escape sequences.
        environment = {**os.environ, "TERM": "dumb"}
        self.process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=ends[0], stdout=ends[1], stderr=ends[2]
        )
        for end in set(ends):
            os.close(end)

    def send(self, text):
        os.write(self.input, text.encode())

    def expect(self, pattern):
        while not (found := re.search(pattern.encode(), self.seen)):
            more = b""
            if select.select([self.output], [], [], PATIENCE_S)[0]:
                with contextlib.suppress(OSError):  # how a terminal ends
                    more = os.read(self.output, 65536)
            assert more, f"no {pattern!r} in {self.seen.decode(errors='replace')!r}"
            self.seen = re.sub(rb"\x1b\[[?\d;]*[A-Za-z]", b"", self.seen + more)
        end = found.end()
        self.seen = self.seen[end:]
        return found[found.lastindex or 0].decode()

    def status(self):
        return self.process.wait(PATIENCE_S)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.input)
        os.close(self.output)


class ZipTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "我的 棋谱")
        self.folder.mkdir()
        self.exe = [WINE, str(home / "jiuqi.exe")]

    def run_program(self, *command, given="", status=0, **variables):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env={**os.environ, **variables},
            input=given.encode(),
            capture_output=True,
            timeout=PATIENCE_S,
        )
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return (done.stderr if status else done.stdout).decode()

    def windows(self, *arguments, **options):
        return self.run_program(*self.exe, *arguments, **options)

    def linux(self, *arguments, **options):
        return self.run_program(native, *arguments, **options)

    def talk(self, *arguments, on_console=False, program=None):
        talk = Talk([*(program or self.exe), *arguments], self.folder, on_console)
        self.addCleanup(talk.close)
        return talk

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode(encoding))

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_the_zip_is_complete_and_needs_only_windows(self):
        licences = "jiuqi lmdb libyaml jansson libuv libmicrohttpd libiconv mingw-w64 libgcc"
        for name in [
            *"default.book rules/competition.yaml include/jiuqi.h lib/libjiuqi.dll.a".split(),
            *(f"licences/{name}.txt" for name in licences.split()),
        ]:
            self.assertGreater((home / name).stat().st_size, 0)
        self.assertIn("久棋", (home / "guide-zh.txt").read_text(encoding="utf-8"))
        for name in ("jiuqi.exe", "libjiuqi.dll"):
            headers = self.run_program("x86_64-w64-mingw32-objdump", "-p", home / name)
            needed = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
            self.assertIn("kernel32", needed)
            self.assertEqual(needed - set(WINDOWS_DLLS.split()), set())

    def test_the_sources_that_the_lgpl_asks_for_lie_beside_the_zip(self):
        notice = (home / "licences/LGPL-notice.txt").read_text(encoding="utf-8")
        version = self.windows("--version").split()[1]
        name = re.search(r"jiuqi-VERSION\S+(?=\.tar\.gz)", notice)[0].replace("VERSION", version)
        libraries = "build/dependencies/windows/sources"
        with tarfile.open(Path(archive).with_name(f"{name}.tar.gz")) as sources:
            held = {path.removeprefix(f"{name}/") for path in sources.getnames()}
            libuv = sources.extractfile(f"{name}/{libraries}/libuv/include/uv/version.h").read()
        self.assertGreaterEqual(int(re.search(rb"UV_VERSION_MINOR (\d+)", libuv)[1]), 49)
        wanted = {
            "CMakeLists.txt",
            "tools/release.sh",
            f"{libraries}/libiconv/deps/libiconv/lib/iconv.c",
            f"{libraries}/libmicrohttpd/src/microhttpd/daemon.c",
            *(str(path.relative_to(ROOT)) for path in ROOT.glob("src/*/*")),
        }
        self.assertEqual(wanted - held, set())

    def test_all_copies_of_the_code_count_the_nodes_of_linux(self):
        def nodes(output):
            return re.findall(r"(\w+) +nodes (\d+)", output)

        expected = nodes(self.linux("bench", "--depth", "5"))
        self.assertEqual(len(expected), 4)
        self.assertEqual(nodes(self.windows("bench", "--depth", "5")), expected)
        for variable in ("JIUQI_PORTABLE", "JIUQI_NO_AVX512"):
            narrower = self.windows("bench", "--depth", "5", **{variable: "1"})
            self.assertEqual(nodes(narrower), expected)
        self.assertIn("(portable)", self.windows("--version", JIUQI_PORTABLE="1"))
        if "avx2" in Path("/proc/cpuinfo").read_text():
            self.assertIn("(avx2)", self.windows("--version", JIUQI_NO_AVX512="1"))
        counts = [run("perft", "3", "--rules", "small") for run in (self.windows, self.linux)]
        self.assertEqual(*(re.search(r"nodes\D*(\d+)", count)[1] for count in counts))

    def test_the_engine_finds_its_book_and_searches_on_threads(self):
        engine = self.talk("--threads", "2")
        engine.send("position startpos moves g7 h8 g6 a1 f7 a3 g8 a5\r\ngo depth 2\r\n")
        engine.expect("info string book ")
        engine.expect(r"bestmove \w+[ \n]")
        engine.send("position startpos moves g7 h8 a1 n14\ngo infinite\n")
        engine.expect(r"info depth 1\d ")
        engine.send("stop\nquit\n")
        engine.expect("bestmove ")
        self.assertEqual(engine.status(), 0)

    def test_records_convert_to_the_same_bytes(self):
        self.write("甲 一.yaml", "white: 扎西\r\nblack: 卓玛\r\nmoves: g7 h8 a1\r\n", "utf-8-sig")
        self.write("乙.yaml", "white: བཀྲ་ཤིས\nmoves: h8 g7\n", "utf-16")
        convert = ["convert", "--to", "yaml"]
        expected = self.linux(*convert, "乙.yaml", "甲 一.yaml")
        self.assertIn("扎西", expected)
        self.assertEqual(self.windows(*convert, "乙.yaml", "甲 一.yaml"), expected)
        self.assertEqual(self.windows(*convert, "-", given=expected), expected)
        self.assertIn("卓玛", self.windows(*convert, "甲*.yaml"))
        self.windows(*convert, "乙.yaml", "-o", "NUL")
        self.windows(*convert, "乙.yaml", "甲 一.yaml", "-o", windows_path(self.folder / "合 集.yaml"))
        self.assertEqual(self.read("合 集.yaml"), expected)
        self.assertEqual(self.names(), ["乙.yaml", "合 集.yaml", "甲 一.yaml"])
        self.assertIn("无.yaml: cannot open: No such", self.windows(*convert, "无.yaml", status=1))

    def test_a_named_encoding_is_read(self):
        for encoding, name in (("gbk", "扎西"), ("gb18030", "བཀྲ་ཤིས"), ("big5", "紅隊")):
            self.write("a.yaml", f"white: {name}\nmoves: g7 h8\n", encoding)
            said = self.windows("convert", "a.yaml", "--to", "yaml", "--from-encoding", encoding)
            self.assertIn(name, said)

    def test_analysis_is_that_of_linux(self):
        arguments = ["analyze", "--moves", "g7 h8 a1", "--no-book", "--depth", "2", "--json"]
        ours, theirs = (json.loads(run(*arguments)) for run in (self.windows, self.linux))
        self.assertEqual(ours["lines"][0]["pv"], theirs["lines"][0]["pv"])
        self.windows(*arguments, "--svg", "图.svg")
        self.assertIn("</svg>", self.read("图.svg"))

    def test_books_move_both_ways(self):
        self.write("对局/一.yaml", "white: 扎西\nresult: white\nmoves: g7 h8 a1 b2\n")
        self.windows("book", "build", "-o", "窗.book", "对局\\")
        self.linux("book", "build", "-o", "企鹅.book", "对局")
        expected = self.linux("book", "export", "--book", "企鹅.book")
        self.assertEqual(self.linux("book", "export", "--book", "窗.book"), expected)
        self.assertEqual(self.windows("book", "export", "--book", "企鹅.book"), expected)
        self.assertEqual(*((self.folder / name).stat().st_size for name in ("窗.book", "企鹅.book")))
        self.windows("book", "merge", "-o", "合.book", "窗.book", "企鹅.book")
        self.windows(*"book expand --book 合.book --positions 4 --nodes 50 --threads 2".split())
        self.windows("book", "verify", "--book", "合.book")
        self.linux("book", "verify", "--book", "合.book")

    def test_a_book_keeps_a_folders_options_but_not_its_full_path(self):
        self.write("对局/一.yaml", "moves: g7 h8 a1 b2\n")
        build = ["book", "build", "-o", "书.book"]
        self.windows(*build, "--repertoire", windows_path(self.folder / "对局"))
        self.assertRegex(self.windows("book", "games", "--book", "书.book"), "^对局/一.yaml:1: ")
        for run in (self.windows, self.linux):
            self.assertIn("No game, mark, note or line", run(*build, "--sync", "对局"))
        self.assertIn("对局 --repertoire", self.windows("book", "info", "书.book"))

    def test_a_book_is_rebuilt_while_an_engine_has_it_open(self):
        def build(move):
            self.write("对局.yaml", f"moves: g7 h8 {move}!\n")
            self.windows("book", "build", "-o", "开局.book", "对局.yaml")

        def ask(engine):
            engine.send("position startpos moves g7 h8\ngo depth 1\n")
            engine.expect("info string book ")
            return engine.expect(r"bestmove (\w+)[ \n]")

        build("a1")
        engine = self.talk("--book", "开局.book")
        before = ask(engine)
        build("c5")
        build("d9")
        self.assertEqual(ask(engine), before)
        self.assertRegex(self.linux("book", "info", "--book", "开局.book"), r"games\W+3\b")
        engine.send("quit\n")
        self.assertEqual(engine.status(), 0)
        build("e2")
        self.assertEqual(self.names(), ["对局.yaml", "开局.book"])

    def test_two_builds_of_one_book_both_land(self):
        for move in ("a1", "c5"):
            self.write(f"{move}.yaml", f"moves: g7 h8 {move}\n")
        builds = [self.talk("book", "build", "-o", "书.book", f"{m}.yaml") for m in ("a1", "c5")]
        self.assertEqual([build.status() for build in builds], [0, 0])
        self.assertRegex(self.linux("book", "info", "--book", "书.book"), r"games\W+2\b")

    def test_a_match_starts_engines_by_their_windows_paths(self):
        engine = f'"{windows_path(home / "jiuqi.exe")}" ugi'
        said = self.windows("match", engine, *QUICK, *"--games 4 -j 2 --json --save 赛.yaml".split())
        self.assertEqual(json.loads(said.splitlines()[-1])["games"], 4)
        self.assertEqual(len(self.linux("convert", "赛.yaml", "--to", "moves").splitlines()), 4)
        self.assertNotRegex(self.read("赛.yaml"), "crash|forfeit")
        refusal = self.windows("match", "无.exe", *QUICK, status=1)
        self.assertIn("cannot start 无.exe: No such", refusal)

    def test_ctrl_c_ends_a_match_with_its_standings_and_leaves_no_engine(self):
        match = self.talk("match", *QUICK, *"--games 10000 --save 赛.yaml".split(), on_console=True)
        wait_for(lambda: "赛.yaml" in self.names() and self.read("赛.yaml"))
        self.assertGreaterEqual(running_copies(), 3)
        match.send("\x03")
        match.expect("Elo")
        self.assertEqual(match.status(), INTERRUPTED)
        self.assertNotRegex(self.linux("convert", "赛.yaml", "--to", "yaml"), "crash|forfeit")
        wait_for(lambda: running_copies() == 0)

    def test_ctrl_c_keeps_what_a_book_has_gained(self):
        arguments = "book expand --book 书.book --minutes 10 --nodes 50".split()
        expansion = self.talk(*arguments, on_console=True)
        wait_for(lambda: "书.book" in self.names())
        expansion.send("\x03")
        expansion.expect("interrupted")
        self.assertEqual(expansion.status(), INTERRUPTED)
        self.linux("book", "verify", "--book", "书.book")
        self.assertEqual(self.names(), ["书.book"])

    def test_the_console_shows_and_takes_chinese(self):
        arguments = "play --lang zh --engine none --no-autosave".split()
        game = self.talk(*arguments, on_console=True)
        game.expect("白方")
        game.send("g7\r")
        game.expect("黑方")
        game.send(f'save "{windows_path(self.folder / "第一 局.yaml")}"\r')
        wait_for(lambda: "第一 局.yaml" in self.names())
        game.send("quit\r")
        self.assertEqual(game.status(), 0)
        self.assertEqual(self.linux("convert", "第一 局.yaml", "--to", "moves"), "g7\n")
        # The last words of a program reach the console before it ends.
        self.talk("convert", "无此.yaml", "--to", "yaml", on_console=True).expect("无此.yaml")

    def test_a_game_outlives_a_killed_program(self):
        game = self.talk("play", "--engine", "none", "--autosave", "自动.yaml")
        game.send("g7\r\nh8\r\nc3\r\n")
        wait_for(lambda: "自动.yaml" in self.names() and "c3" in self.read("自动.yaml"))
        game.process.send_signal(signal.SIGKILL)
        game.status()
        self.windows("play", "--resume", "--autosave", "自动.yaml", given="d4\nsave 续.yaml\nquit\n")
        self.assertEqual(self.linux("convert", "续.yaml", "--to", "moves"), "g7 h8 c3 d4\n")

    def test_selfplay_goes_on_and_its_games_train_weights(self):
        arguments = ["selfplay", "-o", "自弈.yaml", *QUICK, "--layout-nodes", "20", "--threads", "2"]
        self.windows(*arguments, "--games", "2")
        self.write("自弈.yaml", self.read("自弈.yaml")[:-20])
        self.windows(*arguments, "--games", "2")
        self.assertEqual(len(self.linux("convert", "自弈.yaml", "--to", "moves").splitlines()), 2)
        self.windows("train", "-o", "权重.weights", "--epochs", "1", "自弈.yaml")
        self.linux("bench", "--depth", "1", "--weights", "权重.weights")

    def test_the_launcher_serves_the_page_and_opens_the_browser(self):
        # In place of a browser, a script that notes the address.
        noted = ROOT / "build/wine/drive_c/opened.txt"
        noted.unlink(missing_ok=True)
        noted.with_name("browser.bat").write_text("@echo %* >C:\\opened.txt\r\n")
        key = r"HKCR\http\shell\open"
        subprocess.run([WINE, "reg", "delete", key, "/f"], capture_output=True)
        browser = r"C:\windows\system32\cmd.exe /c C:\browser.bat %1"
        self.run_program(WINE, "reg", "add", rf"{key}\command", "/ve", "/d", browser, "/f")

        launcher = [WINE, "cmd", "/c", windows_path(home / "start-jiuqi.bat")]
        server = self.talk("--port", "0", "--no-autosave", program=launcher, on_console=True)
        port = wait_for(lambda: noted.exists() and re.search(r":(\d+)", noted.read_text()))[1]
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", int(port))) as connection:
            connection.request("GET", "/")
            page = connection.getresponse().read()
        self.assertEqual(page, (ROOT / "tools/web/index.html").read_bytes())
        refusal = self.windows("serve", "--port", port, "--no-autosave", status=1)
        self.assertIn("in use", refusal)
        self.assertEqual(running_copies(), 1)
        server.send("\x03")
        wait_for(lambda: running_copies() == 0)


if __name__ == "__main__":
    archive, native = (str(Path(path).resolve()) for path in sys.argv[1:3])
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]], verbosity=2)
