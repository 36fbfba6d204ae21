# RUN: %python %s
"""The user's configuration applies, and wins."""

import unittest

from lsp_client import Editor
from user_project import BAD, CHECK, ProjectTest, only_with

OTHER = "readability-redundant-control-flow"


class Configuration(ProjectTest):
    def shown(self, *flags, text=BAD + "void f() { return; }\n"):
        with Editor(self.root, *flags) as editor:
            return {d["code"]: d["severity"] for d in editor.open(self.write("a.cu", text))}

    def test_clang_tidy_file_adds_and_promotes(self):
        self.write(".clang-tidy", f"Checks: {OTHER}\nWarningsAsErrors: {CHECK}\n")
        self.assertEqual(self.shown(), {CHECK: 1, OTHER: 2})

    def test_clang_tidy_file_removes(self):
        self.write(".clang-tidy", f"Checks: '-*,{OTHER}'\n")
        self.assertEqual(self.shown(), {OTHER: 2})

    def test_clangd_file_removes(self):
        self.write(".clangd", f"Diagnostics: {{ClangTidy: {{Remove: {CHECK}}}}}")
        self.assertEqual(self.shown(), {})

    def test_clangd_file_edits_the_translated_command(self):
        self.write(".clangd", "CompileFlags: {Add: -DON}")
        self.assertEqual(self.shown(text=only_with("ON")), {CHECK: 2})

    def test_flag_turns_all_checks_off(self):
        self.assertEqual(self.shown("--clang-tidy=false"), {})


unittest.main()
