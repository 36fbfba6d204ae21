# RUN: %python %s
"""The cache's folder: where it is, how large, and what may go wrong with it."""

import os
import resource
import signal
import subprocess
import time
import unittest

from user_project import BAD, CHECK, QuickProjectTest


class Store(QuickProjectTest):
    def setUp(self):
        super().setUp()
        self.cache = self.home / "cache/gpu-lambda"
        self.write("a.cu", BAD)

    def entries(self):
        return sorted(self.cache.glob("llvmcache-*"))

    def size(self):
        return sum(entry.stat().st_size for entry in self.entries())

    def finds(self, *options):
        done = self.lint("a.cu", *options, status=1)
        self.assertEqual(done.stdout.count(CHECK), 1)
        return done.stderr

    def start(self, **options):
        return subprocess.Popen(["gpu-lambda-tidy", "a.cu"], cwd=self.root, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)

    def test_place_and_privacy(self):
        self.finds("--no-cache")
        self.assertFalse(self.cache.exists())
        self.finds("--cache-dir=elsewhere")
        self.assertFalse(self.cache.exists())
        self.assertIn("from the cache", self.finds("--cache-dir=elsewhere"))
        self.assertNotIn("from the cache", self.finds("--cache-dir=elsewhere", "--no-cache"))
        self.finds()
        self.assertEqual(self.cache.stat().st_mode & 0o777, 0o700)
        self.assertEqual({entry.stat().st_mode & 0o777 for entry in self.entries()}, {0o600})

    @unittest.skipIf(os.geteuid(), "only root can give a file away")
    def test_entries_of_another_user(self):
        self.finds()
        for entry in self.entries():
            os.chown(entry, 12345, 12345)
        self.assertNotIn("from the cache", self.finds())

    def test_size_is_bounded(self):
        other = self.write("../cache/gpu-lambda/notes.txt", "not the cache's")
        for run in range(5):
            self.finds(f"--extra-arg=-DRUN={run}")
        self.assertGreater(self.size(), 1e6)
        self.finds("--cache-size=1")
        self.assertLessEqual(self.size(), 1e6)
        self.assertGreater(self.size(), 0)
        self.assertTrue(other.exists())
        self.assertIn("--cache-size must be", self.lint("a.cu", "--cache-size=0", status=2).stderr)

    def test_damaged_entries(self):
        self.finds()
        for number, entry in enumerate(self.entries()):
            data = entry.read_bytes()
            middle = len(data) // 2
            entry.write_bytes(data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1:])
            self.write("a.cu", BAD + ("" if "-result-" in entry.name else "\n" * (number + 1)))
            self.assertIn("with precompiled headers", self.finds(), entry.name)
        for entry in self.entries():
            entry.write_bytes(b"")
        self.assertIn("with precompiled headers", self.finds())

    def test_concurrent_runs(self):
        for run in [self.start() for _ in range(4)]:
            output = run.communicate()[0]
            self.assertEqual((run.returncode, output.count(CHECK)), (1, 1), output)
            self.assertNotIn("cannot write", output)
        self.assertIn("from the cache", self.finds())

    def test_killed_runs(self):
        self.set_environment(TMPDIR=self.home)
        for delay in (0.04, 0.07, 0.1, 0.13, 0.16, 0.2, 0.25):
            run = self.start(start_new_session=True)
            time.sleep(delay)
            os.killpg(run.pid, signal.SIGKILL)
            run.communicate()
        self.finds()
        self.assertIn("from the cache", self.finds())

    def test_full_disk(self):
        def allow_small_files_only():
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGXFSZ])
            resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

        run = self.start(preexec_fn=allow_small_files_only)
        output = run.communicate()[0]
        self.assertEqual((run.returncode, output.count(CHECK)), (1, 1), output)
        self.assertNotIn("precompiled", output)
        self.write("a.cu", BAD + "\n")
        self.assertIn("with precompiled headers", self.finds())

    def test_folder_that_cannot_be_written(self):
        # Unlike a mode, this also stops root.
        self.write("file", "")
        self.assertRegex(self.finds("--cache-dir=file/cache"),
                         "warning: cannot write to the cache '.*file/cache': Not a directory")

    def test_read_only_folder_still_serves(self):
        self.finds()
        self.cache.chmod(0o500)
        self.addCleanup(self.cache.chmod, 0o700)
        as_user = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override"]
        command = [*as_user, "gpu-lambda-tidy", "a.cu"]
        self.assertIn("from the cache", self.run_command(*command, status=1).stderr)
        self.write("a.cu", BAD + "\n")
        summary = self.run_command(*command, status=1).stderr
        self.assertIn("Permission denied", summary)
        self.assertIn("with precompiled headers", summary)


unittest.main()
