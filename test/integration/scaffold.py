# UNSUPPORTED: sanitized
# RUN: %python %s
"""What tools/new_check.py writes compiles, and finds the example on its page."""

import json
import shlex
import shutil
import unittest

from manual_examples import ExampleTest
from user_project import BUILD, CHECKOUT


class NewCheck(ExampleTest):
    def test_new_check(self):
        shutil.copytree(CHECKOUT / "tools/templates", self.root / "tools/templates")
        script = shutil.copy(CHECKOUT / "tools/new_check.py", self.root / "tools")
        shutil.copy(CHECKOUT / "README.md", self.root)
        self.run_command(script, "Bad_Name", "Text.", status=2)
        self.run_command(script, "empty-kernel", 'A kernel does "nothing".')
        again = self.run_command(script, "empty-kernel", "Text.", status=2)
        self.assertIn("exists already", again.stderr)
        self.assertEqual((self.root / "README.md").read_text().count("checks/empty-kernel.md"), 1)

        entry = next(entry for entry in json.loads((BUILD / "compile_commands.json").read_text())
                     if entry["file"].endswith("checks/Catalog.cpp"))
        flags = shlex.split(entry["command"])
        self.run_command(*flags[:flags.index("-o")], "-I.", "-shared", "-o", "new.so",
                         "checks/callables/EmptyKernelCheck.cpp")
        self.check_page(self.root / "docs/checks/empty-kernel.md", "--load=./new.so")
        done = self.lint("--load=./new.so", "test/checks/empty-kernel/findings.cu", "--",
                         "-isystem", CHECKOUT / "test/Inputs/stand-ins", status=1)
        self.assertIn("1 finding", done.stderr)


unittest.main()
