"""lit's shell tests, where one that has skipped a part does not count as passed."""

import re

import lit.formats
import lit.Test

# The words of check_test.py, and those of unittest.
SKIPPED = re.compile(r"^SKIPPED: |^OK \(skipped=", re.MULTILINE)


class ShellTest(lit.formats.ShTest):
    def execute(self, test, configuration):
        result = super().execute(test, configuration)
        if result.code == lit.Test.PASS and SKIPPED.search(result.output):
            result.code = lit.Test.UNSUPPORTED
        return result
