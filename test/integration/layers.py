# RUN: %python %s
"""Each folder includes only from those before it."""

import re
import unittest

from user_project import CHECKOUT

ANALYSIS = ["support", "descriptions", "source", "ast", "libraries", "analysis", "edit", "checks"]
PROGRAM = ["support", "descriptions", "dialect", "driver"]


class Layers(unittest.TestCase):
    def test_includes_go_one_way(self):
        for folder in [CHECKOUT / "checks", *(f for f in CHECKOUT.glob("lib/*") if f.is_dir())]:
            order = ANALYSIS if folder.name in ANALYSIS else PROGRAM
            allowed = order[: order.index(folder.name) + 1]
            for source in (f for f in folder.rglob("*") if f.is_file()):
                for used in re.findall(r'#include "(\w+)/', source.read_text()):
                    if used in ANALYSIS + PROGRAM:
                        self.assertIn(used, allowed, source)

    def test_the_solver_knows_no_ast(self):
        sources = list(CHECKOUT.glob("lib/analysis/flow/*"))
        self.assertTrue(sources)
        for source in sources:
            self.assertNotRegex(source.read_text(), r'#include "(clang|ast)/', source)


unittest.main()
