# RUN: %python %s
"""A verdict on memory holds through changes that keep a program's meaning.

GPU_LAMBDA_SEED varies the choices, and GPU_LAMBDA_PROGRAMS their number.
"""

import json
import os
import random
import subprocess
import unittest
from pathlib import Path

from cases import DIAGNOSTIC, SEED
from user_project import ProjectTest

ALLOCATIONS = [("host", "{0} = new float[8];"), ("host", "{0} = (float *)malloc(32);"),
               ("device", "cudaMalloc((void **)&{0}, 32);"),
               ("managed", "cudaMallocManaged(&{0}, 32);"),
               ("managed", "cudaMallocHost(&{0}, 32);")]
USES = [("device", "clear<<<1, 8>>>({0});"), ("host", "{0}[1] = 2;")]
USE_AFTER_FREE = "cudaFree({0}); clear<<<1, 8>>>({0});"
VERDICTS = {("host", "device"): ["gpu-lambda-host-pointer"],
            ("device", "host"): ["gpu-lambda-device-on-host"]}


class Program:
    """Allocates a variable of some type, and uses it. Both are patterns for its name."""

    def __init__(self, name):
        self.name, self.chance = name, random.Random(f"{SEED} {name}")
        memory, self.allocate = self.chance.choice(ALLOCATIONS)
        side, self.use = self.chance.choice(USES)
        self.verdict = VERDICTS.get((memory, side), [])
        if memory == "device" and self.chance.random() < 0.5:
            self.use, self.verdict = USE_AFTER_FREE, ["gpu-lambda-dangling-memory"]
        self.type, self.declarations, self.definitions = "Cells", [], []

    def fresh(self, stem):
        return f"{stem}{len(self.declarations)}"

    def define(self, head, body):
        self.declarations.append(f"{head};")
        self.definitions.append(f"{head} {{\n  {body}\n}}")

    def extract_use(self):
        name = self.fresh("use")
        parameter, inner, call = self.chance.choice(
            [("", "v", "{0}"), ("&", "v", "{0}"), ("*", "(*v)", "&{0}")])
        self.define(f"void {name}({self.type} {parameter}v)", self.use.format(inner))
        self.use = f"{name}({call});"

    def extract_allocation(self):
        name = self.fresh("make")
        if self.chance.random() < 0.5:
            self.define(f"{self.type} {name}()",
                        f"{self.type} v; {self.allocate.format('v')} return v;")
            self.allocate = f"{{0}} = {name}();"
        else:
            self.define(f"void {name}({self.type} *v)", self.allocate.format("(*v)"))
            self.allocate = f"{name}(&{{0}});"

    def move_into_member(self):
        name = self.fresh("Holder")
        self.declarations.append(f"{self.chance.choice(['class', 'struct'])} {name} {{ int size; "
                                 f"{self.type} held; public: void init(); void run(); }};")
        self.definitions += [f"void {name}::init() {{ {self.allocate.format('held')} }}",
                             f"void {name}::run() {{ {self.use.format('held')} }}"]
        self.type, self.allocate, self.use = name, "{0}.init();", "{0}.run();"

    def move_into_global(self):
        name = self.fresh("shared")
        self.declarations.append(f"extern {self.type} {name};")
        self.definitions.append(f"{self.type} {name};")
        self.use = f"{name} = {{0}}; {self.use.replace('{0}', name)}"

    def add_branch(self):
        self.use = self.chance.choice(
            ["if (rand() > 3) {{ @ }}", "for (int i = 0, n = rand(); i < n; ++i) {{ @ }}",
             "if (rand() == 1) exit(1); @", "switch (rand()) {{ case 2: {{ @ }} }}",
             "do {{ @ }} while (0);"]).replace("@", self.use)

    def branch_allocation(self):
        self.allocate = f"if (rand() > 3) {{{{ {self.allocate} }}}} else {{{{ {self.allocate} }}}}"

    def copy(self):
        name = f"copy{self.chance.getrandbits(24)}"
        self.use = f"{self.type} {name} = {{0}}; {self.use.replace('{0}', name)}"

    def files(self):
        changes = [self.extract_use, self.extract_allocation, self.move_into_member,
                   self.move_into_global, self.add_branch, self.branch_allocation, self.copy]
        for change in self.chance.choices(changes, k=self.chance.randint(1, 6)):
            change()
        self.define("void start()",
                    f"{self.type} v; {self.allocate.format('v')} {self.use.format('v')}")
        parts = {"main.cu": ["__global__ void clear(float *p) { p[threadIdx.x] = 0; }"],
                 "other.cu": [], "host.cpp": []}
        is_split = self.chance.random() < 0.7
        for text in self.definitions:
            places = ["main.cu", "other.cu"] + ["host.cpp"] * ("<<<" not in text)
            parts[self.chance.choice(places) if is_split else "main.cu"].append(text)

        def scoped(lines):
            return "\n".join([f"namespace {self.name} {{", *lines, "}\n"])

        head = "#include <cuda_runtime.h>\n#include <cstdlib>\n"
        texts = {name: head + '#include "all.h"\n' + scoped(lines)
                 for name, lines in parts.items() if lines}
        texts["main.cu"] += f"int main() {{ {self.name}::start(); }}\n"
        texts["all.h"] = scoped(["using Cells = float *;", "#ifdef __CUDACC__",
                                 "__global__ void clear(float *p);", "#endif",
                                 *self.declarations])
        return texts


class Refactoring(ProjectTest):
    def test_the_verdict_holds(self):
        count = int(os.environ.get("GPU_LAMBDA_PROGRAMS", "60"))
        programs = [Program(f"program{n}") for n in range(count)]
        texts = {program.name: program.files() for program in programs}
        paths = [self.write(f"{folder}/{name}", text)
                 for folder, files in texts.items() for name, text in files.items()]
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.root), "file": str(path), "arguments": ["nvcc", str(path)]}
             for path in paths if path.suffix != ".h"]))
        done = subprocess.run(["gpu-lambda-tidy", "-j2", "-p", self.root],
                              capture_output=True, text=True)
        self.assertRegex(done.stderr, " 0 not analysed(?!.*(error|not followed))")
        found = DIAGNOSTIC.findall(done.stdout)
        self.assertTrue(any(program.verdict for program in programs))
        for program in programs:
            with self.subTest(program.name):
                self.assertEqual(
                    [check for path, *_, check in found if Path(path).parent.name == program.name],
                    program.verdict, "\n".join(texts[program.name].values()))


unittest.main()
