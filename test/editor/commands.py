# RUN: %python %s
"""Which command a file gets."""

import time
import unittest

from lsp_client import PATIENCE_SECONDS, Editor
from user_project import BAD, CHECK, GOOD, ProjectTest, only_with


class Commands(ProjectTest):
    def codes(self, source, *flags, **options):
        with Editor(self.root, "--background-index=false", *flags, **options) as editor:
            return [d["code"] for d in editor.open(source)]

    def test_untouched_nvcc_entry_gives_no_error(self):
        self.write("include/dialect.h", """
#ifndef __NVCC__
#error not nvcc in a header
#endif
struct Twice { __device__ int operator()(int x) const { return 2 * x; } };
inline int larger() { return max(A, B); }
""")
        source = self.write("a.cu", """#include <dialect.h>
#ifndef __NVCC__
#error not nvcc in the preamble
#endif
using Result = decltype(Twice()(larger()));
#ifndef __NVCC__
#error not nvcc after the preamble
#endif
""")
        self.write("build/includes.rsp", "-I../include\n")
        self.write_database(
            source, "-forward-unknown-to-host-compiler", "--options-file", "includes.rsp",
            "-DA=1,B=2", "--generate-code=arch=compute_80,code=[compute_80,sm_80]", "--threads",
            "0", "-Werror", "all-warnings", "-Xptxas", "-v", "-Xcompiler=-fPIC", "-x", "cu")
        self.assertEqual(self.codes(source), [])

    def test_database_in_another_build_folder(self):
        source = self.write("a.cu", only_with("ON"))
        self.write_database(source, "-DON", folder="cmake-build-debug")
        self.assertEqual(self.codes(source), [CHECK])

    def test_database_that_the_user_names_wins(self):
        source = self.write("a.cu", only_with("ON"))
        self.write_database(source)
        named = self.write_database(source, "-DON", folder="elsewhere").parent
        self.assertEqual(self.codes(source), [])
        self.assertEqual(self.codes(source, f"--compile-commands-dir={named}"), [CHECK])
        self.write(".clangd", "CompileFlags: {CompilationDatabase: elsewhere}")
        self.assertEqual(self.codes(source), [CHECK])

    def test_database_turned_off(self):
        source = self.write("a.cu", only_with("ON"))
        self.write_database(source, "-DON")
        self.write(".clangd", "CompileFlags: {CompilationDatabase: None}")
        self.assertEqual(self.codes(source), [])

    def test_flags_without_a_database(self):
        source = self.write("a.cu", only_with("ON"))
        self.assertEqual(self.codes(source, options={"fallbackFlags": ["-DON"]}), [CHECK])
        self.write("compile_flags.txt", "-DON\n")
        self.assertEqual(self.codes(source), [CHECK])

    def test_command_that_the_editor_sends_wins(self):
        source = self.write("a.cu", only_with("ON"))
        self.write_database(source)
        sent = {"workingDirectory": str(self.root),
                "compilationCommand": ["nvcc", "-DX,ON", "--threads", "0", "-c", str(source)]}
        options = {"compilationDatabaseChanges": {str(source): sent}}
        self.assertEqual(self.codes(source, options=options), [CHECK])

    def test_new_and_changed_database_is_picked_up(self):
        source = self.write("a.cu", only_with("ON"))
        with Editor(self.root, "--background-index=false") as editor:
            self.assertEqual(editor.open(source), [])
            self.write_database(source, "-DON")
            [finding] = editor.type_until(source, lambda found: found != [])
            self.assertEqual(finding["code"], CHECK)
            self.write_database(source)
            editor.type_until(source, lambda found: found == [])

    def test_broken_database_is_an_error_until_it_is_mended(self):
        source = self.write("a.cu", BAD)
        self.write("build/compile_commands.json", '[{"directory": ')
        with Editor(self.root, "--background-index=false") as editor:
            [error] = editor.open(source)
            self.assertEqual(error["severity"], 1)
            self.assertIn("not analysed: cannot read the compilation database", error["message"])
            self.write_database(source)
            editor.type_until(source, lambda found: [d.get("code") for d in found] == [CHECK])

    def test_missing_options_file_is_an_error(self):
        source = self.write("a.cu", "#include <absent.h>\n" + GOOD)
        self.write_database(source, "--options-file", "gone.rsp")
        with Editor(self.root, "--background-index=false") as editor:
            [error] = editor.open(source)
            self.assertRegex(error["message"], "not analysed: .*gone.rsp")

    def test_warnings_of_a_plain_file_remain(self):
        source = self.write("a.cpp", "void f() { int unused; }\n")
        self.write_database(source, "-Wall", compiler="g++")
        self.assertEqual(self.codes(source), ["-Wunused-variable"])

    def test_index_is_kept_out_of_the_source_tree(self):
        source = self.write("a.cpp", "int f();\n")
        self.write_database(source, compiler="g++")
        before = sorted(self.root.rglob("*"))
        deadline = time.monotonic() + PATIENCE_SECONDS
        with Editor(self.root) as editor:
            editor.open(source)
            while not list(self.home.rglob("a.cpp.*.idx")):
                self.assertLess(time.monotonic(), deadline, "no index was written")
                time.sleep(0.1)
        self.assertEqual(sorted(self.root.rglob("*")), before)


unittest.main()
