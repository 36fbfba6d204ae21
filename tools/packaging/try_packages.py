"""Installs each package and uses it in a bare root: try_packages.py BUILD DIST CONDA_CLIENT.

The root has glibc 2.28 and the C++ library's headers, and no program, LLVM or CUDA toolkit.
"""

from __future__ import annotations

import ensurepip
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp_client import Editor

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SUMMARY = "7 files, 5 findings, 3 fixable, 0 not analysed"


def run(*command: str | Path, **environment: str) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr, env=os.environ | environment)


def require(condition: bool, evidence: object) -> None:
    if not condition:
        sys.exit(f"try_packages: unexpected result:\n{evidence}")


def write_root(llvm: Path, root: Path) -> None:
    """Laid out as Red Hat's distributions are."""
    [sysroot] = llvm.glob("*-conda-linux-gnu/sysroot")
    [gcc] = (header.parents[2] for header in llvm.glob("lib/gcc/*/*/include/c++/vector"))
    triple = f"{platform.machine()}-redhat-linux"
    shutil.copytree(sysroot, root, symlinks=True, ignore=shutil.ignore_patterns("*bin", "locale"))
    headers = root / "usr/include/c++" / gcc.name
    shutil.copytree(gcc / "include/c++", headers)
    (headers / gcc.parent.name).rename(headers / triple)
    (root / "usr/lib/gcc" / triple / gcc.name).mkdir(parents=True)
    (root / "usr/lib/gcc" / triple / gcc.name / "crtbegin.o").touch()


class BareMachine:
    """An ordinary user, who can write only to `home`."""

    def __init__(self, root: Path, home: Path) -> None:
        self.home = home
        self.enter = ["--bind", str(root), "/", "--proc", "/proc", "--dev", "/dev",
                      "--tmpfs", "/tmp", "--bind", str(home), str(home), "--remount-ro", "/",
                      "--unshare-user", "--uid", "1000", "--chdir", str(home), "--clearenv",
                      "--setenv", "HOME", str(home), "--setenv", "CONDA_PREFIX", str(home / "env")]

    def lint(self, folder: Path) -> str:
        done = subprocess.run(["bwrap", *self.enter, folder / "gpu-lambda-tidy", "examples"],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return done.stdout

    def use(self, folder: Path) -> None:
        shutil.rmtree(self.home / ".cache", ignore_errors=True)
        output = self.lint(folder)
        require(SUMMARY in output and "error:" not in output, output)
        with Editor(self.home, *self.enter, str(folder / "gpu-lambda-clangd"),
                    program="bwrap") as editor:
            found = editor.open(self.home / "examples/local_functor.cu")
        require([d["code"] for d in found] == ["gpu-lambda-local-functor"], found)
        print(f"{folder.relative_to(self.home)}: lints the examples and serves the editor")


def try_all(dist: Path, machine: BareMachine, conda: str) -> None:
    home = machine.home
    [archive], [wheel], [package] = (dist.glob(f"*.{end}") for end in ("tar.gz", "whl", "conda"))
    (home / "any folder").mkdir()
    run("tar", "xf", archive, "--strip-components=1", "-C", home / "any folder")

    _, _, advice = machine.lint(home / "any folder/bin").partition("conda install ")
    require(bool(advice), "without a toolkit, the error names no command")
    run(conda, "create", "-qy", "-p", home / "env", "--override-channels",
        *advice.splitlines()[0].split())
    machine.use(home / "any folder/bin")

    run(sys.executable, "-m", "venv", home / "venv")
    run(home / "venv/bin/pip", "install", "-q", "--no-index", wheel)
    machine.use(home / "venv/bin")
    # pipx installs a pip of its own, for which Python's bundled one will do.
    run("pipx", "install", wheel, PIP_NO_INDEX="1",
        PIP_FIND_LINKS=str(Path(ensurepip.__file__).with_name("_bundled")),
        PIPX_HOME=str(home / "pipx"), PIPX_BIN_DIR=str(home / "pipx/bin"),
        PIPX_MAN_DIR=str(home / "pipx/man"))
    machine.use(home / "pipx/bin")
    run(conda, "install", "-qy", "--offline", "-p", home / "env", package)
    machine.use(home / "env/bin")

    # As NVIDIA's wheels lay the headers out.
    [toolkit], [modules] = home.glob("env/targets/*"), home.glob("venv/lib/*/site-packages")
    shutil.copytree(toolkit / "include", modules / "nvidia/cu13/include")
    shutil.rmtree(home / "env")
    machine.use(home / "venv/bin")


def main() -> None:
    build, dist, conda = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        root, home = Path(folder, "root"), Path(folder, "home")
        write_root(Path(build, "llvm"), root)
        shutil.copytree(EXAMPLES, home / "examples")
        try_all(Path(dist), BareMachine(root, home), conda)


if __name__ == "__main__":
    main()
