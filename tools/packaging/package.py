"""Makes the archive, the wheel and the conda package: package.py BUILD DIST.

BUILD was built against the conda-forge LLVM in BUILD/llvm; `tools/dev package` sees to that.
"""

from __future__ import annotations

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
GLIBC = "2_28"
# Not lib/, which `pip install --target` drops.
LIBRARIES = "libexec/gpu-lambda"
SUMMARY = "A linter and a clangd for the lambda, functor, view and memory mistakes of GPU code"


def run(*command: str | Path, **environment: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True,
                          env=os.environ | environment).stdout


def cmake_value(build: Path, name: str) -> str:
    [value] = re.findall(rf"^{name}:\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.M)
    return str(value)


def libraries_from(llvm: Path, programs: list[Path]) -> dict[str, Path]:
    """The shared libraries below `llvm` that the programs load, by the name they ask for."""
    loaded = re.findall(r"^\s+(\S+) => (.+) \(0x", run("ldd", *programs), re.M)
    return {name: Path(path).resolve() for name, path in loaded
            if Path(path).resolve().is_relative_to(llvm)}


def copy_licences(llvm: Path, bundled: set[Path], target: Path) -> None:
    for record in (llvm / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        if bundled.isdisjoint(llvm / name for name in package["files"]):
            continue
        folder = target / package["name"]
        folder.mkdir(parents=True)
        (folder / "SPDX").write_text(package["license"] + "\n")
        texts = Path(package["link"]["source"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, folder, dirs_exist_ok=True)


def write_tree(build: Path, tree: Path) -> None:
    """An installation that needs nothing of the system but glibc."""
    llvm = build / "llvm"
    run("cmake", "--install", build, "--prefix", tree, "--strip")
    # It has to match the user's own clang-tidy.
    (tree / "lib/gpu-lambda.so").unlink()
    programs = [tree / "bin/gpu-lambda-tidy", tree / "bin/gpu-lambda-clangd"]
    libraries = libraries_from(llvm, programs)
    (tree / LIBRARIES).mkdir(parents=True)
    for name, path in libraries.items():
        run("llvm-strip", "--strip-unneeded", "-o", tree / LIBRARIES / name, path)
    # Unlike a RUNPATH, an RPATH comes before a cluster's LD_LIBRARY_PATH.
    for file in [*programs, *(tree / LIBRARIES).iterdir()]:
        run("patchelf", "--force-rpath", "--set-rpath",
            f"$ORIGIN/../{LIBRARIES}" if file in programs else "$ORIGIN", file)
    headers = Path(cmake_value(build, "GPU_LAMBDA_RESOURCE_DIR"), "include")
    shutil.copytree(headers, tree / "share/gpu-lambda/clang/include")
    copy_licences(llvm, {*libraries.values(), headers / "stddef.h"},
                  tree / "share/doc/gpu-lambda/licences")


def write_wheel(tree: Path, version: str, dist: Path) -> None:
    """pip puts scripts/ in its environment's bin, and data/ beside that."""
    wheel = tree.with_name("wheel")
    name = f"gpu_lambda-{version}"
    shutil.copytree(tree, wheel / f"{name}.data/data", copy_function=os.link)
    (wheel / f"{name}.data/data/bin").rename(wheel / f"{name}.data/scripts")
    info = wheel / f"{name}.dist-info"
    info.mkdir()
    (info / "WHEEL").write_text(
        "Wheel-Version: 1.0\nGenerator: gpu-lambda\nRoot-Is-Purelib: false\n"
        f"Tag: py3-none-manylinux_{GLIBC}_{platform.machine()}\n")
    (info / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: gpu-lambda\nVersion: {version}\nSummary: {SUMMARY}\n"
        "Description-Content-Type: text/markdown\n\n"
        + (tree / "share/doc/gpu-lambda/README.md").read_text())
    run("wheel", "pack", "--dest-dir", dist, wheel)


def write_conda_package(tree: Path, version: str, dist: Path) -> None:
    output = tree.with_name("conda")
    run("rattler-build", "build", "--recipe", HERE / "recipe.yaml", "--output-dir", output,
        "--channel", "conda-forge", "--package-format", "conda:9", "--log-style", "plain",
        GPU_LAMBDA_TREE=str(tree), GPU_LAMBDA_VERSION=version, GPU_LAMBDA_SUMMARY=SUMMARY)
    [package] = output.glob("*/*.conda")
    # rattler-build leaves it readable only by its owner.
    shutil.copyfile(package, dist / package.name)


def main() -> None:
    build, dist = (Path(argument).resolve() for argument in sys.argv[1:])
    version = cmake_value(build, "CMAKE_PROJECT_VERSION")
    shutil.rmtree(dist, ignore_errors=True)
    dist.mkdir(parents=True)
    with tempfile.TemporaryDirectory(dir=build) as folder:
        tree = Path(folder, f"gpu-lambda-{version}-linux-{platform.machine()}")
        write_tree(build, tree)
        run("tar", "czf", dist / f"{tree.name}.tar.gz", "--owner=0", "--group=0", "-C", folder,
            tree.name)
        write_wheel(tree, version, dist)
        write_conda_package(tree, version, dist)
    for package in sorted(dist.iterdir()):
        print(package)


if __name__ == "__main__":
    main()
