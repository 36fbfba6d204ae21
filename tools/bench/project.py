"""Compares gpu-lambda-tidy with stock clang-tidy and nvcc on a Thrust project, in one run."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import Cost, measure
from thrust_project import write_project

ROOT = Path(__file__).resolve().parents[2]


def findings(run: Cost) -> list[str]:
    return sorted(set(re.findall(r"^\S+: (?:warning|error): .*", run.output, re.MULTILINE)))


def row(work: str, theirs: float, ours: float, unit: str = "s") -> None:
    ratio = f"{theirs / ours:.1f}x faster" if unit == "s" else f"{ours / theirs:.2f}x"
    print(f"| {work} | {theirs:.2f} {unit} | {ours:.2f} {unit} | {ratio} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--llvm", default="22", help="the major version of the build")
    parser.add_argument("--files", type=int, default=32, help="36 at most")
    parser.add_argument("--edits", type=int, default=6, help="how many files to edit in turn")
    parser.add_argument("-j", default=str(os.cpu_count()))
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commands = write_project(folder, args.files)
        ours = [str(args.build / "bin/gpu-lambda-tidy"), f"-p={folder}", f"-j{args.j}",
                f"--cache-dir={folder}/cache"]
        measure(*ours, "--write-compile-commands", folder / "translated")
        plugin = [f"-load={args.build}/lib/gpu-lambda.so", "-checks=-*,gpu-lambda-*",
                  f"-p={folder}/translated"]

        print("| Work | Other tool | gpu-lambda-tidy | Ratio |\n|---|---|---|---|")
        stock = measure(f"run-clang-tidy-{args.llvm}", *plugin, "-quiet", f"-j{args.j}")
        cold, unchanged = measure(*ours), measure(*ours)
        if not findings(stock) or not findings(stock) == findings(cold) == findings(unchanged):
            sys.exit(f"the findings differ:\n{stock.output}{cold.output}{unchanged.output}")
        row("whole project, empty cache", stock.wall, cold.wall)
        row("whole project, nothing changed", stock.wall, unchanged.wall)

        edits = list(commands)[:args.edits]
        again, tidy, nvcc = [], [], []
        for path in edits:
            path.write_text(path.read_text().replace("total = 0", "total = 1"))
            again.append(measure(*ours, path).wall)
            tidy.append(measure(f"clang-tidy-{args.llvm}", *plugin, path).wall)
            if shutil.which("nvcc"):
                nvcc.append(measure(*commands[path]).wall)
        row("one file after an edit", statistics.mean(tidy), statistics.mean(again))
        if nvcc:
            row("the same, against `nvcc -c`", statistics.mean(nvcc), statistics.mean(again))
        row("peak memory of a job", stock.memory / 1024, cold.memory / 1024, "MB")


if __name__ == "__main__":
    main()
