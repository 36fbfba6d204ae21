# RUN: %python %s
"""A file that ends anywhere, as while it is typed, crashes no check.

It tries a few lines of each case. GPU_LAMBDA_SEED picks them, and GPU_LAMBDA_CUTS says how many.
"""

import os
import unittest

from cases import PropertyTest, all_cases


class Cutting(PropertyTest):
    def test_no_crash(self):
        cut = []
        for case in all_cases():
            lines = case.text.splitlines(keepends=True)
            count = min(int(os.environ.get("GPU_LAMBDA_CUTS", "3")), len(lines))
            cut += [case.changed(f"cut{end}", "".join(lines[:end]))
                    for end in case.chance().sample(range(len(lines)), count)]
        found, done = self.lint_all(cut)
        self.assertNotIn("crashed", done.stderr)
        self.assertTrue(any(check.startswith("gpu-lambda-") for diagnostics in found.values()
                            for _, check in diagnostics))


unittest.main()
