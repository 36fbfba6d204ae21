# RUN: %python %s
"""A fix is tried on every file that reads it, before anything is written."""

import json
import unittest

from user_project import KERNEL, MISTAKE, QuickProjectTest

HALF = "inline int half(int x) { return x / 2; }\n"
CALL = "void run(int *out) { kernel<<<1, 1>>>([=] __host__ __device__ { *out = half(4); }); }\n"


class Trial(QuickProjectTest):
    def project(self, files):
        for name, text in files.items():
            self.write(name, text)
        compilers = {".cu": "nvcc --extended-lambda", "cpp": "g++"}
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.root), "file": name, "command": f"{compiler} -c {name}"}
             for name in files if (compiler := compilers.get(name[-3:]))]))

    def text(self, name):
        return (self.root / name).read_text()

    def test_fix_that_breaks_a_file_that_was_not_named(self):
        header = KERNEL + MISTAKE
        self.project({"shared.h": header, "a.cu": '#include "shared.h"\n',
                      "b.cu": '#include "shared.h"\nstruct launch_Local {};\n',
                      "c.cu": KERNEL + MISTAKE})
        for option in ("--diff", "--fix"):
            done = self.lint("a.cu", "c.cu", option, status=1)
            self.assertRegex(done.stderr, r"shared.h:\d: the fix for gpu-lambda-local-functor was "
                             r"not applied, since .*b.cu would get an error: redefinition")
            self.assertEqual("+++ b/c.cu" in done.stdout, option == "--diff")
            self.assertNotIn("+++ b/shared.h", done.stdout)
        self.assertIn("2 findings, 1 fixed", done.stderr)
        self.assertEqual(self.text("shared.h"), header)
        self.lint("c.cu")

    def test_error_that_was_there_before(self):
        self.project({"shared.h": KERNEL + MISTAKE, "a.cu": '#include "shared.h"\n',
                      "b.cu": '#include "shared.h"\nint wrong = undeclared;\n'})
        self.assertIn("1 fixed", self.lint("a.cu", "--fix", status=1).stderr)

    def test_fix_that_breaks_the_device_pass(self):
        text = KERNEL + MISTAKE + """
            #ifdef __CUDA_ARCH__
            struct Local { int lane; };
            #endif
            __global__ void other(int *out) {
            #ifdef __CUDA_ARCH__
              *out = Local().lane;
            #endif
            }
            """
        self.project({"a.cu": text})
        self.assertIn("in the device pass", self.lint("a.cu", "--fix", status=1).stderr)
        self.assertEqual(self.text("a.cu"), text)

    def test_fix_that_breaks_a_host_file(self):
        header = "#ifdef __CUDACC__\n__device__ void other();\n#endif\n" + HALF
        self.project({"half.h": header, "main.cpp": '#include "half.h"\n',
                      "a.cu": '#include "half.h"\n' + KERNEL + CALL})
        self.assertIn("main.cpp would get an error", self.lint("-p", ".", "--fix", status=1).stderr)
        self.assertEqual(self.text("half.h"), header)

    def test_annotation_for_a_host_header_is_a_choice(self):
        self.project({"half.h": HALF, "main.cpp": '#include "half.h"\n',
                      "a.cu": '#include "half.h"\n' + KERNEL + CALL})
        done = self.lint("-p", ".", "--fix", status=1)
        self.assertIn("check it: a host compiler reads the header too", done.stdout)
        self.assertEqual(self.text("half.h"), HALF)

    def test_annotation_uses_the_macro_of_the_project(self):
        self.project({"both.h": "#ifdef __CUDACC__\n#define BOTH __host__ __device__\n"
                                "#else\n#define BOTH\n#endif\n",
                      "half.h": '#include "both.h"\n' + HALF, "main.cpp": '#include "half.h"\n',
                      "a.cu": '#include "half.h"\n' + KERNEL + CALL})
        self.lint("-p", ".", "--fix", status=1)
        self.assertIn("BOTH " + HALF, self.text("half.h"))
        self.lint("-p", ".")
        self.run_command("g++", "-fsyntax-only", "main.cpp")

    def test_includers_that_each_use_one_overload(self):
        def overload(parameters):
            return "template <class T> " + MISTAKE.replace("launch()", f"launch({parameters})")

        self.project({"shared.h": KERNEL + overload("T") + overload("T, T"),
                      "a.cu": '#include "shared.h"\nvoid a() { launch(1); }\n',
                      "b.cu": '#include "shared.h"\nvoid b() { launch(1, 2); }\n'})
        self.assertIn("2 findings, 2 fixed", self.lint("-p", ".", "--fix", status=1).stderr)
        self.lint("-p", ".")

    def test_fix_that_one_includer_finds_unsafe(self):
        header = KERNEL + """inline void launch(Value value) {
              kernel<<<1, 1>>>([&] __device__ { value.use(); });
            }
            """
        self.project({"shared.h": header, **{
            name: f'struct Value {{ int n; __device__ void use() {body} }};\n#include "shared.h"\n'
            for name, body in (("a.cu", "const { int m = n; }"), ("b.cu", "{ ++n; }"))}})
        self.assertIn("1 fixable", self.lint("a.cu", status=1).stderr)
        done = self.lint("-p", ".", "--fix", status=1)
        self.assertIn("it does not suit another file that includes this one", done.stdout)
        self.assertEqual(self.text("shared.h"), header)
        self.lint("a.cu", "--fix", status=1)
        self.assertEqual(self.text("shared.h"), header)


unittest.main()
