"""The tests of the checks as material for property tests, and a way to lint many at once."""

import json
import os
import random
import re
import shlex
import subprocess
from pathlib import Path

from user_project import CHECKOUT, ProjectTest

SEED = int(os.environ.get("GPU_LAMBDA_SEED", "1"))
TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|^[ \t]*\#(?:.*\\\n)*.*
                       |"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'
                       |\.?\d[\w.]*|\w+|[-+*/%&|^<>=!:.]+|\S""", re.MULTILINE | re.VERBOSE)
DIAGNOSTIC = re.compile(r"^(.+?):(\d+):(\d+): (?:warning|error): .* \[([\w-]+)\]$", re.MULTILINE)
SUBSTITUTIONS = {"%stand_ins": f"-isystem {shlex.quote(str(CHECKOUT))}/test/Inputs/stand-ins",
                 "%kokkos": "-isystem /usr/include/trilinos"}


class Case:
    def __init__(self, name, text, flags):
        self.name, self.text, self.flags = name, text, flags

    def changed(self, label, text):
        return Case(f"{label}-{self.name}", text, self.flags)

    def chance(self):
        return random.Random(f"{SEED} {self.name}")


def all_cases():
    """Those that need no option, and no headers beyond the stand-ins and Kokkos."""
    cases = []
    for path in sorted([*CHECKOUT.glob("test/checks/*/*"),
                        *CHECKOUT.glob("test/libraries/kokkos/*")]):
        text = path.read_text() if path.is_file() else ""
        run = re.search(r"RUN: %check(?: --partial| --fix-notes)*(?: -- (.*))?\n", text)
        if not run or "REQUIRES: kokkos-4" in text:
            continue
        flags = re.sub(r"%\w+", lambda name: SUBSTITUTIONS.get(name[0], name[0]), run[1] or "")
        if "%" not in flags and ("trilinos" not in flags or os.path.isdir("/usr/include/trilinos")):
            code = re.sub(r"^\s*//.*\n", "", text, flags=re.MULTILINE)
            cases.append(Case(f"{path.parent.name}-{path.name}", code, shlex.split(flags)))
    return cases


class PropertyTest(ProjectTest):
    def lint_all(self, cases, *options):
        """Gives for each case its diagnostics, as (offset, check), and then the run."""
        entries = []
        for case in cases:
            compiler = ["nvcc", "--extended-lambda"] if case.name.endswith(".cu") else ["g++"]
            entries.append({"directory": ".", "file": self.write(case.name, case.text).name,
                            "arguments": [*compiler, "-std=c++17", *case.flags]})
        self.write("compile_commands.json", json.dumps(entries))
        done = subprocess.run(["gpu-lambda-tidy", "-j2", "-p", self.root, *options],
                              capture_output=True, text=True)
        self.assertIn(f"{len(cases)} files", done.stderr)
        lines = {case.name: case.text.splitlines(keepends=True) for case in cases}
        found = {case.name: [] for case in cases}
        for path, line, column, check in DIAGNOSTIC.findall(done.stdout):
            if (name := Path(path).name) in found:
                offset = sum(map(len, lines[name][:int(line) - 1])) + int(column) - 1
                found[name].append((offset, check))
        return found, done
