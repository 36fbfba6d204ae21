# RUN: %python %s
"""A run over many files: its order, its progress, its limits, and how it writes fixes."""

import json
import os
import pty
import shutil
import subprocess
import threading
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


class Fixes(QuickProjectTest):
    def test_diff_is_the_fix_and_writes_nothing(self):
        saved = (BAD + "// n\xe9ant").replace("\n", "\r\n").encode("latin-1")
        for name in ("my src/a.cu", "fixed.cu"):
            self.write(name, "").write_bytes(saved)
        self.lint("fixed.cu", "--fix", status=1)
        source = self.root / "my src/a.cu"
        for options in (["--diff"], ["--diff", "--fix"]):
            patch = subprocess.run(["gpu-lambda-tidy", *options, "a.cu"], cwd=source.parent,
                                   capture_output=True)
            self.assertEqual((patch.returncode, source.read_bytes()), (1, saved))
        subprocess.run(["git", "apply", "--whitespace=nowarn"], cwd=self.root, input=patch.stdout,
                       check=True)
        self.assertEqual(source.read_bytes(), (self.root / "fixed.cu").read_bytes())

    def test_header_of_several_files_is_fixed_once(self):
        header = self.write("shared.h", BAD)
        (self.root / "alias.h").symlink_to("shared.h")
        for name, included in (("a.cu", "shared.h"), ("b.cu", "alias.h"), ("c.cu", "shared.h")):
            self.write(name, f'#include "{included}"\n')
        self.assertIn("1 finding, 1 fixed", self.lint(".", "--fix", status=1).stderr)
        self.assertEqual(header.read_text().count("struct "), 1)
        self.lint(".")

    def test_system_header_is_left_alone(self):
        text = KERNEL + "struct Idle { void operator()() const {} };\n"
        header = self.write("vendor/idle.h", text)
        self.write("a.cu", "#include <idle.h>\nvoid run() { kernel<<<1, 1>>>(Idle{}); }\n")
        subprocess.run(["gpu-lambda-tidy", "a.cu", "--fix", "--", "-isystem", "vendor"],
                       cwd=self.root, capture_output=True)
        self.assertEqual(header.read_text(), text)
        self.lint("a.cu", "--fix", "--", "-Ivendor", status=1)
        self.assertIn("__device__", header.read_text())

    def test_file_that_changed_meanwhile_is_left_alone(self):
        edited = "// Edited.\n" + BAD
        older = self.write("older.h", edited)
        header = self.write("a.h", BAD)
        self.write("a.cu", '#include "a.h"\n#include "pause.h"\n')
        os.mkfifo(self.root / "pause.h")

        def edit_while_clang_waits():
            with open(self.root / "pause.h", "w"):
                shutil.move(older, header)

        threading.Thread(target=edit_while_clang_waits, daemon=True).start()
        done = self.lint("a.cu", "--fix", "--no-cache", status=2)
        self.assertIn("a.h was not fixed: it changed while it was analysed", done.stderr)
        self.assertEqual(header.read_text(), edited)


unittest.main()
