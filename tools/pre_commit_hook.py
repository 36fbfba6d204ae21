#!/usr/bin/env python3
"""The pre-commit hooks: pre_commit_hook.py [--package=P] [OPTIONS] [-- COMPILER FLAGS] FILES."""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

SOURCES = {".cu", ".hip", ".cc", ".cpp", ".cxx", ".c++", ".C"}
HEADERS = {".cuh", ".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"}
INCLUDE = re.compile(rb'^\s*#\s*include\s*["<](?:\.\.?/)*([^">]+)', re.MULTILINE)


def split_arguments(arguments: list[str]) -> tuple[list[str], list[str], list[Path]]:
    """pre-commit puts the files last, where they would be taken for compiler flags."""
    rest = list(arguments)
    files: list[Path] = []
    while (rest and Path(rest[-1]).suffix in SOURCES | HEADERS and os.path.isfile(rest[-1])
           and rest[-2:-1] != ["-include"]):
        files.insert(0, Path(rest.pop()).absolute())
    split = rest.index("--") if "--" in rest else len(rest)
    return rest[:split], rest[split:], files


def unplaced_headers(tidy: str, options: list[str], flags: list[str],
                     headers: list[Path]) -> list[Path]:
    """Those for which no compilation database offers a source file that includes them."""
    if not headers:
        return []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([tidy, *options, "--write-compile-commands", folder, *headers, *flags],
                       capture_output=True)
        planned = Path(folder, "compile_commands.json")
        # After a failure, the run that follows names the cause.
        entries = json.loads(planned.read_bytes()) if planned.exists() else []
    alone = {Path(entry["file"]).resolve() for entry in entries}
    return [header for header in headers if header.resolve() in alone]


def tracked_includers() -> dict[Path, list[Path]]:
    """For each file that git tracks, those whose #include lines name it."""
    listing = subprocess.run(["git", "ls-files", "-z"], stdout=subprocess.PIPE, check=True).stdout
    paths = [Path(os.fsdecode(name)).absolute() for name in listing.split(b"\0") if name]
    files = [path for path in paths if path.suffix in SOURCES | HEADERS and path.is_file()]
    by_name = defaultdict(list)
    for file in files:
        by_name[file.name].append(file)
    includers = defaultdict(list)
    for file in files:
        for name in map(os.fsdecode, INCLUDE.findall(file.read_bytes())):
            matches = [path for path in by_name[Path(name).name] if str(path).endswith("/" + name)]
            for header in [file.parent / name] if file.parent / name in matches else matches:
                includers[header].append(file)
    return includers


def source_for(header: Path, includers: dict[Path, list[Path]], changed: list[Path]) -> Path:
    """A source file that includes the header, or else the header itself."""
    reached = [header]
    for file in reached:
        reached += sorted(set(includers.get(file, [])).difference(reached))
    # Only as CUDA does a shared header show its device code.
    return min((file for file in reached if file.suffix in SOURCES), default=header,
               key=lambda file: (file.suffix not in (".cu", ".hip"), file not in changed))


def main() -> int:
    parser = argparse.ArgumentParser("gpu-lambda-tidy", add_help=False, allow_abbrev=False)
    parser.add_argument("--package")
    options, flags, files = split_arguments(sys.argv[1:])
    own, options = parser.parse_known_args(options)
    if own.package:
        os.environ["GPU_LAMBDA_PACKAGE"] = own.package
    provided = subprocess.run([Path(__file__).with_name("provide-tidy")], stdout=subprocess.PIPE)
    if provided.returncode:
        return 2
    tidy = os.fsdecode(provided.stdout).rstrip("\n")
    if unplaced := unplaced_headers(tidy, options, flags,
                                    [file for file in files if file.suffix in HEADERS]):
        includers = tracked_includers()
        files = [source_for(file, includers, files) if file in unplaced else file for file in files]
    return subprocess.call([tidy, *options, *dict.fromkeys(files), *flags])


if __name__ == "__main__":
    sys.exit(main())
