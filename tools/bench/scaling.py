"""Measures how time and memory grow with the launches of a file and the entries of a database."""

from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path

from measure import Cost, measure

ROOT = Path(__file__).resolve().parents[2]
KERNEL = "template <class F> __global__ void kernel(F f) { f(); }\n"
RIGHT = "kernel<<<1, 1>>>([=] __device__ { out[N] = n; });"
WRONG = "kernel<<<1, 1>>>([&] __device__ { out[N] = n; });"


def launches(tool: Path, folder: Path, count: int, apart: bool) -> Cost:
    """Every other launch has a mistake, which is fixed."""
    statements = [(WRONG if n % 2 else RIGHT).replace("N", str(n)) for n in range(count)]
    bodies = statements if apart else ["\n  ".join(statements)]
    source = folder / "launches.cu"
    source.write_text(KERNEL + "".join(f"void run{n}(int *out, int n) {{\n  {body}\n}}\n"
                                       for n, body in enumerate(bodies)))
    cost = measure(tool, "--no-cache", "--fix", source)
    assert f"{count // 2} fixed" in cost.output, cost.output[-500:]
    return cost


def database(tool: Path, folder: Path, count: int) -> tuple[Cost, Cost]:
    """Small host files, so that the driver's own work shows: with an empty cache, and again."""
    entries = []
    for n in range(count):
        path = folder / f"part{n // 100}/file{n}.cpp"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"int value{n};\n")
        entries.append({"directory": str(folder), "file": str(path),
                        "command": f"g++ -DPART={n // 100} -c {path}"})
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    command = [str(tool), f"-p={folder}", f"--cache-dir={folder}/cache{count}"]
    return measure(*command), measure(*command)


def row(work: str, small: Cost, large: Cost) -> None:
    print(f"| {work} | {small.cpu:.1f} s, {small.memory // 1024} MB "
          f"| {large.cpu:.1f} s, {large.memory // 1024} MB "
          f"| {large.cpu / small.cpu:.1f}x, {large.memory / small.memory:.1f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--only", choices=["launches", "database"])
    args = parser.parse_args()
    tool = args.build / "bin/gpu-lambda-tidy"
    print("| Work | 1,000 | 10,000 | Growth |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if args.only != "database":
            for work, apart in (("launches, a function each", True),
                                ("launches, in one function", False)):
                row(work, *(launches(tool, folder, count, apart) for count in (1000, 10000)))
        if args.only != "launches":
            small, large = database(tool, folder, 1000), database(tool, folder, 10000)
            row("entries, empty cache", small[0], large[0])
            row("entries, nothing changed", small[1], large[1])


if __name__ == "__main__":
    main()
