# RUN: %python %s
"""What --fix writes, and what it leaves alone."""

import os
import shutil
import subprocess
import threading
import unittest

from user_project import BAD, KERNEL, QuickProjectTest

NOBODY = 65534


class Writing(QuickProjectTest):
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

    def test_fix_over_two_files_is_whole_or_absent(self):
        header = self.write("half.h", "int half(int x);\n")
        source = self.write("a.cu", KERNEL + """#include "half.h"
            int half(int x) { return x / 2; }
            void run(int *out) { kernel<<<1, 1>>>([=] __host__ __device__ { *out = half(4); }); }
            """)
        before = source.read_text()
        header.chmod(0o444)
        self.assertIn("half.h was not fixed", self.lint("a.cu", "--fix", status=2).stderr)
        self.assertEqual(source.read_text(), before)
        header.chmod(0o644)
        self.lint("a.cu", "--fix", status=1)
        self.lint("a.cu")

    def test_file_that_cannot_grow(self):
        limit = 4096
        texts = {"a.cu": BAD, "b.cu": BAD.ljust(limit - 1) + "\n"}
        for name, text in texts.items():
            os.link(self.write(name, text), self.root / f"{name}.link")
        disk = self.home / "disk"
        disk.mkdir()
        script = """mount -t tmpfs -o size=8k none "$0" || exit 77
            cp -a a.cu* b.cu* "$0" && gpu-lambda-tidy --no-cache --fix "$0"/?.cu
            status=$?; cp "$0"/?.cu .; exit $status"""
        done = subprocess.run(["unshare", "-rm", "sh", "-c", script, disk], cwd=self.root,
                              capture_output=True, text=True)
        if done.returncode == 77 or done.stderr.startswith("unshare:"):
            self.skipTest("needs a file system of its own")
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn("b.cu was not fixed: No space left", done.stderr)
        self.assertEqual({name: (self.root / name).read_text() for name in texts}, texts)

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_owner_stays(self):
        source = self.write("a.cu", BAD)
        os.chown(source, NOBODY, NOBODY)
        self.assertIn("1 fixed", self.lint("a.cu", "--fix", status=1).stderr)
        self.assertEqual((source.stat().st_uid, source.stat().st_gid), (NOBODY, NOBODY))

    @unittest.skipUnless(os.geteuid() == 0, "needs root")
    def test_file_of_another_user(self):
        source = self.write("a.cu", BAD)
        self.root.chmod(0o777)
        self.set_environment(TMPDIR=self.root)
        for folder in (self.home, self.home.parent):
            folder.chmod(folder.stat().st_mode | 0o111)
        # The checkout may lie in a private folder.
        as_user = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups",
                   "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search",
                   "gpu-lambda-tidy", "--no-cache", "--fix", "a.cu"]
        self.assertIn("a.cu was not fixed", self.run_command(*as_user, status=2).stderr)
        self.assertEqual(source.read_text(), BAD)
        source.chmod(0o666)
        self.assertIn("1 fixed", self.run_command(*as_user, status=1).stderr)
        self.assertEqual(source.stat().st_uid, 0)


unittest.main()
