# RUN: %python %s
"""A run over many files: its order, its progress and its limits."""

import json
import os
import pty
import subprocess
import unittest

from user_project import BAD, CHECK, GOOD, KERNEL, MISTAKE, QuickProjectTest


class Runs(QuickProjectTest):
    def test_order_and_summary_with_any_number_of_jobs(self):
        names = [f"{letter}.cu" for letter in "dbeac"]
        for name in names:
            self.write(name, GOOD if name == "c.cu" else BAD)
        serial = self.lint("-j1", *names, "gone.cu", status=2)
        self.assertIn("5 files, 4 findings, 4 fixable, 1 not analysed", serial.stderr)
        self.write("b.cu", BAD + "\n")
        self.assertEqual(serial.stdout, self.lint("-j4", *sorted(names), status=1).stdout)
        shards = [self.run_command("sh", "-c", f"gpu-lambda-tidy . --shard {part}/3; true").stdout
                  for part in (1, 2, 3)]
        self.assertCountEqual("".join(shards).splitlines(), serial.stdout.splitlines())

    def test_progress_only_on_a_terminal(self):
        self.write("a.cu", GOOD)
        screen, terminal = pty.openpty()
        subprocess.run(["gpu-lambda-tidy", "a.cu"], cwd=self.root, stderr=terminal, check=True)
        self.assertIn(b"[1/1] a.cu", os.read(screen, 4096))
        self.assertNotIn("[1/1]", self.lint("a.cu").output)

    @unittest.skipIf("GPU_LAMBDA_SANITIZED" in os.environ, "the sanitizer reserves terabytes")
    def test_memory_limit(self):
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(26))
        self.write("huge.cu", f"#define M0 0,\n{doubling}int all[] = {{M26}};\n")
        self.write("a.cu", BAD)
        done = self.lint("huge.cu", "a.cu", "--memory-limit=300", status=2)
        self.assertIn("huge.cu was not analysed: it needs more than 300 MB", done.stderr)
        self.assertIn("1 not analysed", done.stderr)
        self.assertIn(CHECK, done.stdout)

    def test_bad_option_values(self):
        self.write("a.cu", GOOD)
        for option, cause in (("-jmany", "'many'"), ("--time-limit=soon", "'soon'"),
                              ("--config={CheckOptions: {gpu-lambda.AssumeGpu: maybe}}",
                               "'maybe' for option 'gpu-lambda.AssumeGpu'")):
            self.assertIn(cause, self.lint("a.cu", option, status=2).stderr)

    def test_database_and_configuration_as_saved(self):
        def as_windows(text):
            return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()

        self.write("src é/a.cu", "#include <kernel.h>\n" + MISTAKE)
        self.write("inc é/kernel.h", KERNEL)
        (self.root / "linked").symlink_to("src é")
        entry = {"directory": "..", "file": "linked/a.cu", "command": "nvcc -optf flags.rsp a.cu"}
        self.write("build/compile_commands.json", "").write_bytes(
            as_windows(json.dumps([entry], indent="\t")))
        (self.root / "flags.rsp").write_bytes(as_windows('-I"inc é"\n'))
        (self.root / ".clang-tidy").write_bytes(
            as_windows("WarningsAsErrors: '*'\n") + b"# r\xe9glages\r\n")
        self.assertIn(f"[{CHECK},-warnings-as-errors]", self.lint("src é", status=1).stdout)
        (self.root / ".clang-tidy").rename(self.root / "tidy.yaml")
        self.assertIn("-warnings-as-errors",
                      self.lint("src é", "--config-file=tidy.yaml", status=1).stdout)


unittest.main()
