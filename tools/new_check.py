#!/usr/bin/env python3
"""Adds a working check to start from: its source, its test, its page and its row in the README."""

from __future__ import annotations

import argparse
import json
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def with_row(readme: str, name: str, summary: str) -> str:
    end = list(re.finditer(r"^\| \[.*\(docs/checks/.*\n", readme, re.MULTILINE))[-1].end()
    finds = summary[0].lower() + summary[1:].rstrip(".").replace("|", r"\|")
    return f"{readme[:end]}| [{name}](docs/checks/{name}.md) | {finds} |\n{readme[end:]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="such as empty-kernel")
    parser.add_argument("summary", help="one sentence on what it finds")
    parser.add_argument("--group", default="callables", help="its folder in checks/",
                        choices=["callables", "memory", "kokkos", "sycl"])
    args = parser.parse_args()
    name = args.name.removeprefix("gpu-lambda-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        parser.error(f"'{name}' is not lower-case words joined by '-'")
    if not args.summary.strip():
        parser.error("the summary is empty")

    check = name.title().replace("-", "") + "Check"
    values: dict[str, str] = {"name": name, "Class": check, "summary": args.summary,
                              "group": args.group,
                              "summary_literal": json.dumps(args.summary, ensure_ascii=False)}
    files = {"Check.h": f"checks/{args.group}/{check}.h",
             "Check.cpp": f"checks/{args.group}/{check}.cpp",
             "test.cu": f"test/checks/{name}/findings.cu", "page.md": f"docs/checks/{name}.md"}
    for path in files.values():
        if (ROOT / path).exists():
            parser.error(f"{path} exists already")

    for template, path in files.items():
        text = (ROOT / f"tools/templates/{template}.in").read_text()
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / path).write_text(re.sub(r"@(\w+)@", lambda field: values[field[1]], text))
        print(path)
    readme = ROOT / "README.md"
    readme.write_text(with_row(readme.read_text(), name, args.summary))
    if formatter := shutil.which("clang-format-22") or shutil.which("clang-format"):
        subprocess.run([formatter, "-i", ROOT / files["Check.cpp"]], check=True)
    print(f"Next: tools/dev test --filter={name}")


if __name__ == "__main__":
    main()
