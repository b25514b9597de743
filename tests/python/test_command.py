"""The `jiuqi` command that pip installs."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jiuqi
from support import PATIENCE_S, FileTest, program, run

PACKAGE = Path(jiuqi.__file__).parent
# Where pip puts it with --target, and in a virtual environment.
SCRIPTS = [PACKAGE.parent / "bin", Path(sys.executable).parent]
COMMAND = shutil.which("jiuqi", path=os.pathsep.join(map(str, SCRIPTS)))


class CommandTest(FileTest):
    def test_it_is_the_program(self):
        record = self.write("扎西 1.yaml", "white: 扎西\nmoves: g7 h8\n")
        converted = program("convert", record, "--to", "pgn")
        self.assertEqual(run(COMMAND, "convert", record, "--to", "pgn"), converted)
        failed = subprocess.run([sys.executable, "-m", "jiuqi", "perft", "x"], capture_output=True)
        self.assertEqual(failed.returncode, 2)

    def test_it_plays_from_the_default_book(self):
        said = run(COMMAND, text="position startpos moves g7 h8 g6 a1 f7 a3 g8 a5\ngo depth 2\n")
        self.assertIn("info string book ", said)

    def test_a_match_can_start_it_again(self):
        printed = run(
            COMMAND, "match", *"--games 2 --jobs 1 --nodes 50 --rules small --json".split()
        )
        self.assertEqual(json.loads(printed.splitlines()[-1])["games"], 2)

    def test_it_serves_the_page_until_it_is_killed(self):
        command = [COMMAND, "serve", "--port", "0", "--no-autosave"]
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as server:
            try:
                port, path = re.search(rb"127.0.0.1:(\d+)(\S*)", server.stdout.readline()).groups()
                connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=PATIENCE_S)
                self.addCleanup(connection.close)
                connection.request("GET", path.decode())
                self.assertIn(b"<html", connection.getresponse().read())
            finally:
                server.kill()
            server.communicate(timeout=PATIENCE_S)  # a program left running would hold the pipe

    def test_the_weights_are_held_once(self):
        large = [path.stem for path in PACKAGE.iterdir() if path.stat().st_size > 1 << 20]
        self.assertEqual(sorted(large), ["default", "libjiuqi"])
