"""Puts libjiuqi, the program and the default book into the package. pyproject.toml has the rest.

CMake builds them, unless JIUQI_BUILT_FILES names a folder of them, as tools/python/wheel.sh does.
"""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
NEEDS = "jiuqi could not be built. docs/install.md lists what that needs; a wheel needs nothing."


def version() -> str:
    found = re.search(r"project\(jiuqi VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))
    assert found
    return found[1]


def compile_into(package: Path) -> None:
    # A wheel may travel, so it is not tuned to this machine. Dispatch needs GNU objcopy.
    dispatch = sys.platform == "linux" and platform.machine() == "x86_64"
    options = ["-DJIUQI_NATIVE=OFF", f"-DJIUQI_DISPATCH={dispatch}"]
    targets = ["--target", "wheel_files"]
    with tempfile.TemporaryDirectory() as build:
        try:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", build, *options], check=True)
            jobs = str(os.cpu_count() or 1)
            subprocess.run(["cmake", "--build", build, "--parallel", jobs, *targets], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\n{NEEDS}")
        shutil.copytree(Path(build, "wheel"), package, dirs_exist_ok=True)


class BuildWithLibrary(build_py):
    def run(self) -> None:
        if self.editable_mode:
            sys.exit("jiuqi holds a compiled library, so it cannot be installed as editable.")
        super().run()
        package = Path(self.build_lib, "jiuqi")
        if built := os.environ.get("JIUQI_BUILT_FILES"):
            shutil.copytree(built, package, dirs_exist_ok=True)
        else:
            compile_into(package)


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForEveryPython(bdist_wheel):
    """ctypes ties the wheel to a platform, but to no version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", os.environ.get("JIUQI_PLATFORM") or super().get_tag()[2]


setup(
    version=version(),
    distclass=PlatformDistribution,
    cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForEveryPython},
    options={"build": {"build_base": "build/python"}},
)
