"""The `jiuqi` command, which is also `python -m jiuqi`. It runs the program in this folder."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import NoReturn

if sys.platform == "win32":
    import ctypes
    import signal
    import subprocess

    _PROGRAM = "jiuqi.exe"

    def _tie_to_this_process(child: int) -> None:
        """Whoever kills the command means the program. A browser that it opened may stay."""
        set_quota_and_terminate, extended_limits = 0x0101, 9
        kill_on_close, children_break_away = 0x2000, 0x1000
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[4] = kill_on_close | children_break_away
        kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
        process = ctypes.c_void_p(kernel.OpenProcess(set_quota_and_terminate, False, child))
        kernel.AssignProcessToJobObject(job, process)

    def _become(command: list[str]) -> NoReturn:
        """Windows has no exec(), so this waits. The program hears Ctrl-C too, and answers it."""
        for key in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(key, lambda *_: None)
        program = subprocess.Popen(command, close_fds=False)
        _tie_to_this_process(program.pid)
        sys.exit(program.wait())

else:
    _PROGRAM = "jiuqi"

    def _become(command: list[str]) -> NoReturn:
        os.execv(command[0], command)


def main() -> NoReturn:
    program = Path(__file__).resolve().with_name(_PROGRAM)
    try:
        _become([os.fspath(program), *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"jiuqi: cannot start {program}: {error.strerror}")


if __name__ == "__main__":
    main()
