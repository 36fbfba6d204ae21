"""Compares gpu-lambda-clangd with stock clangd, from an edit to its diagnostics.

Both servers hold the same file open and get the same edits in turn, so that a
busy machine slows both. Stock clangd gets the translated database.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(CHECKOUT / "tools"))
from lsp_client import Editor  # noqa: E402


def cpu_seconds(editor: Editor) -> float:
    fields = Path(f"/proc/{editor.server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(editor: Editor) -> float:
    status = Path(f"/proc/{editor.server.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def wait_until_idle(editor: Editor) -> None:
    """After the first diagnostics clangd still indexes the headers."""
    before = -1.0
    while before != (before := cpu_seconds(editor)):
        time.sleep(1)


def measure(editors: list[Editor], source: Path, edits: int) -> dict[str, list[float]]:
    text = source.read_text()
    for editor in editors:
        codes = [str(diagnostic.get("code")) for diagnostic in editor.open(source)]
        print(f"{editor.program}: {', '.join(codes) or 'no diagnostics'}")
        wait_until_idle(editor)
    opened = [cpu_seconds(editor) for editor in editors]
    waits: list[list[float]] = [[] for _ in editors]
    for number in range(edits):
        for editor, times in zip(editors, waits):
            start = time.perf_counter()
            editor.change(source, f"{text}int edit{number};\n")
            times.append(time.perf_counter() - start)
    return {
        "open, CPU s": opened,
        "edit, CPU s": [(cpu_seconds(e) - start) / edits for e, start in zip(editors, opened)],
        "edit, median wall s": [statistics.median(times) for times in waits],
        "peak memory, MB": [peak_megabytes(editor) for editor in editors],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, help="it is not written to",
                        default=CHECKOUT / "examples/device_return_type.cu")
    parser.add_argument("-p", type=Path, metavar="FOLDER", help="that of the file's database")
    parser.add_argument("--build", type=Path, default=CHECKOUT / "build")
    parser.add_argument("--stock", default="clangd-22", help="of the same LLVM as the build")
    parser.add_argument("--edits", type=int, default=20)
    args = parser.parse_args()

    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        source = args.source.resolve() if args.p else Path(shutil.copy(args.source, root))
        database = [f"-p={args.p}"] if args.p else []
        subprocess.run([args.build / "bin/gpu-lambda-tidy", *database, "--write-compile-commands",
                        root / "translated", source], check=True)
        quiet = "--background-index=false"
        stock = stack.enter_context(
            Editor(root, quiet, f"--compile-commands-dir={root}/translated", program=args.stock))
        ours = stack.enter_context(
            Editor(root, quiet, *([f"--compile-commands-dir={args.p.resolve()}"] if args.p else []),
                   program=str(args.build / "bin/gpu-lambda-clangd")))
        results = measure([stock, ours], source, args.edits)
    print(f"{'':20}{'stock':>9}{'ours':>9}{'ratio':>7}")
    for name, (base, value) in results.items():
        print(f"{name:20}{base:9.3f}{value:9.3f}{value / base:7.2f}")


if __name__ == "__main__":
    main()
