# RUN: %python %s
"""A project describes its own library in a YAML file."""

import os
import re
import unittest

from lsp_client import Editor
from user_project import CHECKOUT, ProjectTest, QuickProjectTest

MANUAL = (CHECKOUT / "docs/descriptions.md").read_text()
EXAMPLE = dict(re.findall(r"```\w+\n(?:#|//) (\S+)\n(.*?)```", MANUAL, re.DOTALL))
EXPECTED = [(number, match[1])
            for number, line in enumerate(EXAMPLE["heat.cpp"].splitlines(), 1)
            if (match := re.search(r"// ([a-z-]+):", line))]


def found_in(output):
    return [(int(line), check) for line, check in
            re.findall(r"heat.cpp:(\d+):\d+: warning: .*\[gpu-lambda-(.*)\]", output)]


class ManualsExample(ProjectTest):
    def setUp(self):
        super().setUp()
        for name, text in EXAMPLE.items():
            self.write(name, text)
        self.source = self.root / "heat.cpp"
        self.write_database(self.source, compiler="g++")

    def findings(self, *arguments, status=1, cwd=None):
        return found_in(self.run_command("gpu-lambda-tidy", "-p", self.root / "build", *arguments,
                                         status=status, cwd=cwd).stdout)

    def test_the_marked_lines_are_found_from_any_folder(self):
        self.assertEqual(len(EXPECTED), 4)
        self.assertEqual(self.findings(cwd=self.home), EXPECTED)
        self.assertEqual(self.findings("--no-cache", cwd=self.root / "build"), EXPECTED)

    def test_an_edit_to_the_description_is_seen_through_the_cache(self):
        self.assertEqual(self.findings(), EXPECTED)
        self.write("lint/accel.yaml", "version: 1\n")
        self.findings(status=0)

    def test_a_folder_inherits_it(self):
        self.write("src/.clang-tidy", "InheritParentConfig: true\n")
        self.write_database(self.write("src/heat.cpp", EXAMPLE["heat.cpp"]), "-I..", compiler="g++")
        self.assertEqual(self.findings(), EXPECTED)

    def test_a_configuration_that_is_named(self):
        (self.root / ".clang-tidy").unlink()
        self.write("lint/strict", "CheckOptions: {gpu-lambda.Descriptions: accel.yaml}")
        self.assertEqual(self.findings("--config-file=lint/strict"), EXPECTED)
        self.assertEqual(self.findings("--config={CheckOptions: {gpu-lambda.Descriptions: "
                                       "lint/accel.yaml}}"), EXPECTED)

    def test_as_an_editor_on_windows_saves_it(self):
        text = "# Gr\xf6\xdfe\n" + EXAMPLE["lint/accel.yaml"]
        for encoding in ["utf-8-sig", "latin-1"]:
            (self.root / "lint/accel.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.findings(), EXPECTED)

    def test_the_editor(self):
        with Editor(self.root, "--background-index=false") as editor:
            shown = editor.open(self.source)
        self.assertEqual(sorted((d["range"]["start"]["line"] + 1, d["code"]) for d in shown),
                         [(line, "gpu-lambda-" + check) for line, check in EXPECTED])

    @unittest.skipIf("GPU_LAMBDA_SANITIZED" in os.environ, "clang-tidy lacks the sanitizers")
    def test_the_plugin(self):
        done = self.run_command("clang-tidy", "--load", os.environ["GPU_LAMBDA_PLUGIN"], "-p",
                                "build", "--checks=-*,gpu-lambda-*", "heat.cpp")
        self.assertEqual(found_in(done.stdout), EXPECTED)

    def test_a_fix_writes_the_projects_macro(self):
        self.write("heat.cpp", """#include "accel.h"
            float half(float x) { return x / 2; }
            void run(float *t) { accel::each(8, [=] ACCEL_FN(int i) { t[i] = half(t[i]); }); }""")
        self.lint("-p", "build", "--fix", status=1)
        self.assertIn("ACCEL_FN float half", self.source.read_text())
        self.lint("-p", "build")


class WrongFiles(QuickProjectTest):
    def setUp(self):
        super().setUp()
        self.write(".clang-tidy", "CheckOptions: {gpu-lambda.Descriptions: own.yaml}")
        self.write("a.cu", "__global__ void kernel() {}\n")

    def test_a_missing_file(self):
        self.assertIn("own.yaml: No such file", self.lint("a.cu", status=2).output)

    def test_the_error_has_the_line_and_the_cause(self):
        for text, error in {
            "": "1: missing required key 'version'",
            "version: 2": "1: this gpu-lambda reads only version 1",
            "version: 1\n\nlauncher: [a]": "3: unknown key 'launcher'",
            "version: 1\nlaunchers: [a\nviews: [b]": "3: ",
            "version: 1\nlaunchers:\n- a\n- b<int>": "4: expected a name",
            "version: 1\ncontainers:\n  A: device\n  B: gpu": "4: expected host, device",
            "version: 1\nfunctions:\n  f: {does: make}": "3: expected allocate",
            "version: 1\nfunctions:\n  f: {does: copy}": "3: a copy needs",
            "version: 1\nfunctions:\n  f: {does: free, parameters: [p]}": "3: expected result",
        }.items():
            with self.subTest(text):
                self.write("own.yaml", text + "\n")
                self.assertIn("own.yaml:" + error, self.lint("a.cu", status=2).output)


if __name__ == "__main__":
    unittest.main()
