"""Writes a project of small Thrust files, no two of which have the same #include lines."""

from __future__ import annotations

import itertools
import json
import random
from pathlib import Path

# A header, and a statement that needs it. The range is [first, last).
STEPS = {
    "transform": "thrust::transform(thrust::device, first, last, first, Scale{2});",
    "reduce": "total += thrust::reduce(thrust::device, first, last);",
    "sequence": "thrust::sequence(thrust::device, first, last);",
    "scan": "thrust::inclusive_scan(thrust::device, first, last, first);",
    "count": "total += thrust::count_if(thrust::device, first, last, IsOdd{});",
    "sort": "thrust::sort(thrust::device, first, last);",
    "for_each": "thrust::for_each(thrust::device, first, last, [] __device__(int &x) { ++x; });",
    "transform_reduce":
        "total += thrust::transform_reduce(thrust::device, first, last, Scale{3}, 0, Add{});",
    "fill": "thrust::fill(thrust::device, first, last, 7);",
}
FUNCTORS = """
struct Scale {
  int factor;
  __host__ __device__ int operator()(int x) const { return factor * x; }
};
struct IsOdd {
  __host__ __device__ bool operator()(int x) const { return x % 2; }
};
struct Add {
  __host__ __device__ int operator()(int a, int b) const { return a + b; }
};
"""
MISTAKE = """struct Clear {
    __device__ void operator()(int &x) const { x = 0; }
  };
  thrust::for_each(thrust::device, first, last, Clear{});"""


def source(number: int, steps: tuple[str, ...], chance: random.Random) -> str:
    headers = {f"thrust/{step}.h" for step in steps} | {"thrust/execution_policy.h"}
    statements = [STEPS[step] for step in steps]
    if number % 4 == 3:
        headers.add("thrust/for_each.h")
        statements.append(MISTAKE)
    if number % 6 == 5:
        statements.insert(0, "int *first = data, *last = data + n;")
    else:
        headers.add("thrust/device_vector.h")
        statements.insert(0, "thrust::device_vector<int> values(data, data + n);\n"
                             "  auto first = values.begin(), last = values.end();")
    headers.update(chance.sample(["cstdio", "vector", "iostream", "cmath", "numeric"], 2))
    lines = [f"#include <{header}>\n" for header in sorted(headers)]
    chance.shuffle(lines)
    body = "".join(f"  {statement}\n" for statement in statements)
    return ("".join(lines) + FUNCTORS + f"\nint step{number}(int *data, int n) {{\n"
            f"  int total = 0;\n{body}  return total;\n}}\n")


def write_project(folder: Path, count: int) -> dict[Path, list[str]]:
    """Gives each file's command."""
    chance = random.Random(1)
    commands = {}
    for number, steps in enumerate(chance.sample(list(itertools.combinations(STEPS, 2)), count)):
        path = folder / f"step{number:02}.cu"
        path.write_text(source(number, steps, chance))
        commands[path] = ["nvcc", "--extended-lambda", "-std=c++17", "-arch=sm_80", "-c", str(path),
                          "-o", str(path.with_suffix(".o"))]
    (folder / "compile_commands.json").write_text(json.dumps(
        [{"directory": str(folder), "file": str(path), "arguments": command}
         for path, command in commands.items()]))
    return commands
