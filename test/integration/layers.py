# RUN: %python %s
"""Each folder includes only from those before it."""

import re
import unittest

from user_project import CHECKOUT

ANALYSIS = ["support", "frontend", "program", "libraries", "model", "fixes", "checks"]
PROGRAM = ["support", "libraries", "driver", "cache"]


class Layers(unittest.TestCase):
    def test_includes_go_one_way(self):
        folders = [CHECKOUT / "checks", *(CHECKOUT / "lib").glob("*/")]
        for folder in (f for f in folders if f.is_dir() and f.name != "compat"):
            order = ANALYSIS if folder.name in ANALYSIS else PROGRAM
            allowed = order[: order.index(folder.name) + 1]
            for source in folder.iterdir():
                for used in re.findall(r'#include "(\w+)/', source.read_text()):
                    if used in ANALYSIS + PROGRAM:
                        self.assertIn(used, allowed, source)


unittest.main()
