"""Measures what the checks add to parsing a Thrust file: checks.py [BUILD] [ROUNDS]."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "test/real-headers/thrust.cu"
HEADLINE = ["local-functor", "device-return-type", "const-capture", "subview-rank"]
CHECK_SETS = {
    # clang-tidy does not run without a check. This one looks at #include lines alone.
    "parse": "llvm-include-order",
    "four checks": ",".join(f"gpu-lambda-{name}" for name in HEADLINE),
    "all checks": "gpu-lambda-*",
}


def measure(command: list[str]) -> tuple[float, int]:
    """CPU seconds and peak memory, which other load on the machine disturbs least."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main() -> None:
    tool = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build") / "bin/gpu-lambda-tidy"
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 7
    runs: dict[str, list[tuple[float, int]]] = {name: [] for name in CHECK_SETS}
    with tempfile.TemporaryDirectory() as folder:
        entry = {"directory": folder, "file": str(SOURCE), "command": "nvcc --extended-lambda"}
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        for _ in range(rounds):
            for name, checks in CHECK_SETS.items():
                runs[name].append(measure([str(tool), "-p", folder, f"--checks=-*,{checks}"]))
    # Noise only adds, so the least of each is the best estimate.
    best = {name: (min(s for s, _ in samples), min(m for _, m in samples))
            for name, samples in runs.items()}
    for name, (seconds, memory) in best.items():
        print(f"{name:12} {seconds:5.2f} s  {seconds / best['parse'][0]:.3f}x time  "
              f"{memory / best['parse'][1]:.3f}x memory")


if __name__ == "__main__":
    main()
