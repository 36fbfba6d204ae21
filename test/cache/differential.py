# RUN: %python %s
"""Through random edits of a generated project, the cache changes no finding."""

import json
import os
import random
import subprocess
import unittest

from cases import SEED
from user_project import KERNEL, QuickProjectTest, only_with

STEPS = int(os.environ.get("GPU_LAMBDA_PROGRAMS", "40"))
SOURCES = ["a.cu", "b.cu", "c.cu", "d.cu"]
# What is small is not worth precompiling.
BULK = "// Nothing.\n" * 100_000
LIBRARY = {
    "cub/base.h": BULK + KERNEL,
    "cub/record.h": BULK + "struct Record { char tag; int value; };\n",
    "backend.h": BULK + "#define ON_GPU\n",
    "runner.h": BULK + only_with("ON_GPU", "#define RUNS_ON_GPU\n"),
    "picker.h": BULK + "int pick(long);\nusing Picked = decltype(pick(1));\n",
}
# What may stand between two #include lines.
INTERLUDES = ["#pragma pack(1)", "#pragma pack() // No warning.", '_Pragma("pack(1)")',
              "#pragma nv_diag_suppress 177", "char pick(int);", '#include "early.h"',
              "#define ON_GPU", "#undef ON_GPU", "struct Own;", "#include <stddef.h>"]
# Each is a mistake only if its condition holds, so a change of meaning shows as a finding.
PROBES = {"cub/record.h": "sizeof(Record) == 5", "picker.h": "sizeof(Picked) == 1"}
HOST, DEVICE = "return new int;", "return nullptr;"


def mistake_if(condition, name):
    return f"""template <bool Is> void {name}() {{
          struct Local {{ __device__ void operator()() const {{}} }};
          if constexpr (Is) kernel<<<1, 1>>>(Local{{}});
        }}
        template void {name}<{condition}>();
        """


class Differential(QuickProjectTest):
    def write_source(self, name):
        headers = [h for h in LIBRARY if h == "cub/base.h" or self.chance.random() < 0.7]
        self.chance.shuffle(headers)
        lines = [f"#include <{header}>" for header in headers]
        if self.chance.random() < 0.5:
            lines.insert(self.chance.randrange(len(lines)), self.chance.choice(INTERLUDES))
        probes = [mistake_if(PROBES[h], f"probe{n}") for n, h in enumerate(headers) if h in PROBES]
        self.write(name, "\n".join([
            *lines, '#include "current/../launch.h"', *probes,
            only_with("RUNS_ON_GPU", mistake_if("true", "order")),
            only_with("EXTRA", mistake_if("true", "flagged")),
            "int *allocate();\nstatic __global__ void clear(int *p) { *p = 0; }",
            f"void run_{name[0]}() {{ clear<<<1, 1>>>(allocate()); }}\n"]))

    def edit_source(self):
        self.write_source(self.chance.choice(SOURCES))

    def edit_header(self):
        self.write("early.h", self.chance.choice(["", "char pick(int);\n", "#pragma pack(1)\n"]))

    def edit_linked_header(self):
        self.write(self.chance.choice(["one", "two"]) + "/launch.h",
                   mistake_if(self.chance.choice(["true", "true", "false"]), "shared"))

    def move_link(self):
        (self.root / "current").unlink(missing_ok=True)
        (self.root / "current").symlink_to(self.chance.choice(["one", "two"]) + "/include")

    def edit_host_file(self):
        self.write("host.cpp", f"int *allocate() {{ {self.chance.choice([HOST, DEVICE])} }}\n")

    def edit_commands(self):
        flagged = self.chance.choice(SOURCES)
        commands = {name: f"nvcc -std=c++17 -isystem ../library {'-DEXTRA' * (name == flagged)}"
                    for name in SOURCES} | {"host.cpp": "g++"}
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.root), "file": name, "command": f"{command} -c {name}"}
             for name, command in commands.items()]))

    def test_same_findings_and_fixes(self):
        self.chance = random.Random(SEED)
        for name, text in LIBRARY.items():
            self.write(f"../library/{name}", "#pragma once\n" + text)
        for version in ("one", "two"):
            self.write(f"{version}/launch.h", mistake_if("true", "shared"))
            (self.root / version / "include").mkdir()
        for name in SOURCES:
            self.write_source(name)
        edits = [self.edit_header, self.edit_linked_header, self.move_link, self.edit_host_file,
                 self.edit_commands, *[self.edit_source] * 5]
        for edit in edits:
            edit()

        summaries, outputs = "", set()
        for step in range(STEPS):
            edit = self.chance.choice(edits)
            edit()
            cached, plain = (self.findings(*more) for more in ([], ["--no-cache"]))
            self.assertEqual(cached[:3], plain[:3], f"step {step}, {edit.__name__}")
            summaries += cached[3]
            outputs.add(cached[1])
        self.assertIn("from the cache", summaries)
        self.assertIn("with precompiled headers", summaries)
        self.assertGreater(len(outputs), STEPS // 4)

    def findings(self, *options):
        fixes = self.write("../fixes.yaml", "")
        done = subprocess.run(["gpu-lambda-tidy", "-p", ".", f"--export-fixes={fixes}", *options],
                              cwd=self.root, capture_output=True, text=True)
        self.assertIn(" 0 not analysed", done.stderr)
        return done.returncode, done.stdout, fixes.read_text(), done.stderr


unittest.main()
