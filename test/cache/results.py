# RUN: %python %s
"""A result is taken from the cache only while nothing that it depends on has changed."""

import os
import shutil
import unittest

from user_project import BAD, BUILD, CHECK, GOOD, KERNEL, QuickProjectTest, only_with

CACHED = "1 from the cache"


class Results(QuickProjectTest):
    def settle(self, *arguments, status=0):
        """Lints until the result is cached."""
        first = self.lint(*arguments, status=status)
        again = self.lint(*arguments, status=status)
        self.assertNotIn(CACHED, first.stderr)
        self.assertIn(CACHED, again.stderr)
        self.assertEqual(first.stdout, again.stdout)

    def assert_finds(self, *arguments):
        self.assertIn(CHECK, self.lint(*arguments, status=1).stdout)

    def test_changed_source(self):
        self.write("a.cu", GOOD)
        self.settle("a.cu")
        self.write("a.cu", BAD)
        self.settle("a.cu", status=1)
        self.write("a.cu", GOOD)
        self.assertIn(CACHED, self.lint("a.cu").stderr)

    def test_header_changed_with_the_same_size_and_time(self):
        self.write("a.cu", '#include "switch.h"\n' + only_with("ON"))
        header = self.write("switch.h", "#define NO\n")
        before = header.stat()
        self.settle("a.cu")
        header.write_text("#define ON\n")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assert_finds("a.cu")

    def test_touched_files_stay_cached(self):
        source = self.write("a.cu", GOOD)
        self.settle("a.cu")
        source.touch()
        self.assertIn(CACHED, self.lint("a.cu").stderr)

    def test_new_header_that_hides_another(self):
        self.write("a.cu", "#include <switch.h>\n" + only_with("ON"))
        self.write("second/switch.h", "")
        command = ["a.cu", "--", "-Ifirst", "-Isecond"]
        self.settle(*command)
        self.write("first/switch.h", "#define ON\n")
        self.assert_finds(*command)

    def test_new_header_that_was_asked_for(self):
        self.write("a.cu", f'#if __has_include("extra.h")\n{BAD}#endif\n')
        self.settle("a.cu")
        self.write("extra.h", "")
        self.assert_finds("a.cu")

    def test_link_that_leads_elsewhere(self):
        self.write("a.cu", '#include "now/switch.h"\n' + only_with("ON"))
        self.write("off/switch.h", "")
        self.write("on/switch.h", "#define ON\n")
        (self.root / "now").symlink_to("off")
        self.settle("a.cu")
        (self.root / "now").unlink()
        (self.root / "now").symlink_to("on")
        self.assert_finds("a.cu")

    def test_link_to_an_equal_copy(self):
        self.write("a.cu", '#include "now/../launch.h"\n')
        for version in ("old", "new"):
            self.write(f"{version}/launch.h", BAD)
            (self.root / version / "include").mkdir()
        for version in ("old", "new"):
            (self.root / "now").unlink(missing_ok=True)
            (self.root / "now").symlink_to(f"{version}/include")
            self.assertIn(f"+++ b/{version}/launch.h", self.lint("a.cu", "--diff", status=1).stdout)

    def test_changed_library_header(self):
        self.write("a.cu", "#include <vendor.h>\n" + only_with("ON"))
        self.write("vendor/vendor.h", "#pragma once\n#include <inner.h>\n")
        self.write("vendor/inner.h", "#define NO\n")
        command = ["a.cu", "--", "-isystem", "vendor"]
        self.assertIn("1 with precompiled headers", self.lint(*command).stderr)
        self.write("vendor/inner.h", "#define ON\n")
        self.assert_finds(*command)

    def test_changed_macro_and_flag(self):
        self.write("a.cu", only_with("ON") + only_with("__CUDACC_RDC__"))
        self.settle("a.cu")
        self.assert_finds("a.cu", "--", "-DON")
        self.assert_finds("a.cu", "--", "-rdc=true")
        self.assert_finds("a.cu", "--extra-arg=-DON")
        self.write(".clang-tidy", "ExtraArgs: [-DON]")
        self.assert_finds("a.cu")

    def test_changed_options_file(self):
        self.write_database(self.write("a.cu", only_with("ON")), "--options-file", "flags.rsp")
        self.write("build/flags.rsp", "-DNO")
        self.settle()
        self.write("build/flags.rsp", "-DON")
        self.assert_finds()

    def test_changed_environment(self):
        self.write("a.cu", f"#if __has_include(<extra.h>)\n{BAD}#endif\n")
        self.settle("a.cu")
        self.set_environment(CPLUS_INCLUDE_PATH=self.write("more/extra.h", "").parent)
        self.assert_finds("a.cu")

    def test_changed_option(self):
        self.write("a.cu", KERNEL + """void run() {
            int local[1], *p = local;
            kernel<<<1, 1>>>([=] __device__ { *p = 1; });
        }""")
        self.write("tidy.yaml", "CheckOptions: {gpu-lambda.PageableMemory: true}")
        self.settle("a.cu", "--config-file=tidy.yaml")
        self.write("tidy.yaml", "CheckOptions: {gpu-lambda.PageableMemory: false}")
        self.settle("a.cu", "--config-file=tidy.yaml", status=1)
        self.lint("a.cu", "--config-file=tidy.yaml", "--checks=-gpu-lambda-host-pointer")
        self.lint("a.cu", "--config-file=tidy.yaml", '--line-filter=[{"name":"other.cu"}]')

    def test_changed_toolkit(self):
        self.set_environment(CPATH="")
        self.write("a.cu", only_with("NEWER_TOOLKIT"))
        self.lint("a.cu", "--write-compile-commands=translated")
        flags = (self.root / "translated/compile_commands.json").read_text().split('"')
        real = next(flag for flag in flags if os.path.exists(flag + "/cuda_runtime.h"))
        copy = self.home / "toolkit/include"
        copy.mkdir(parents=True)
        for name in os.listdir(real):
            (copy / name).symlink_to(f"{real}/{name}")
        command = ["a.cu", f"--cuda-path={copy.parent}"]
        self.settle(*command)
        text = (copy / "cuda.h").read_text()
        (copy / "cuda.h").unlink()
        (copy / "cuda.h").write_text(text + "\n#define NEWER_TOOLKIT\n")
        self.assert_finds(*command)

    def test_other_version_of_the_tool(self):
        self.write("a.cu", GOOD)
        tool = self.home / "installed/bin/gpu-lambda-tidy"
        tool.parent.mkdir(parents=True)
        shutil.copy(BUILD / "bin/gpu-lambda-tidy", tool)
        (self.home / "installed/share").symlink_to(BUILD / "share")
        self.run_command(tool, "a.cu")
        self.assertIn(CACHED, self.run_command(tool, "a.cu").stderr)
        with tool.open("ab") as program:
            program.write(b"another build")
        self.assertNotIn(CACHED, self.run_command(tool, "a.cu").stderr)

    def test_half_an_analysis_is_not_kept(self):
        self.write("a.cu", '#include "generated.h"\n')
        for _ in range(2):
            self.assertIn("file not found", self.lint("a.cu", status=2).stderr)

    def test_fix_from_a_cached_result(self):
        self.write("a.cu", BAD)
        self.settle("a.cu", status=1)
        self.assertIn("1 fixed", self.lint("a.cu", "--fix", status=1).stderr)
        self.lint("a.cu")


class Skipping(QuickProjectTest):
    SKIPPED = "1 without GPU code"

    def test_errors_in_host_code_are_not_shown(self):
        for name in ("host.cpp", "host.c"):
            self.write(name, "#include <stdio.h>\nint x = undeclared; // Kokkos\n")
            for more in ([], [], ["--no-cache"]):
                self.assertIn(self.SKIPPED, self.lint(name, *more).stderr)

    def test_a_function_that_they_leave_out_is_named(self):
        self.write("host.cpp", "void sort() { undeclared(); }\n")
        for more in ([], [], ["--no-cache"]):
            done = self.lint("host.cpp", *more)
            self.assertRegex(done.stderr, f"(?s)'sort' was not fully analysed.*{self.SKIPPED}")
            self.assertEqual(done.stdout, "")

    def test_library_behind_a_macro_and_a_system_header(self):
        self.write("vendor/solver.h", "#ifdef PORTABLE\nnamespace Kokkos {}\n#endif\n")
        self.write("a.cpp", "#define NAME <solver.h>\n#include NAME\nint x = undeclared;\n")
        self.assertIn(self.SKIPPED, self.lint("a.cpp", "--", "-isystem", "vendor").stderr)
        self.lint("a.cpp", "--", "-isystem", "vendor", "-DPORTABLE", status=1)

    def test_cuda_in_a_file_that_is_not_built_as_cuda(self):
        for text in ("__global__ void kernel() {}", "void k();\nvoid run() { k<<<1, 1>>>(); }"):
            self.write("a.cpp", text)
            self.assertIn("error:", self.lint("a.cpp", status=1).stdout)

    def test_what_else_makes_a_file_matter(self):
        self.write("a.cpp", "int x = undeclared;\n")
        for option in ("--checks=modernize-use-nullptr", "--checks=clang-diagnostic-unused-value",
                       "--config={CheckOptions: {gpu-lambda.Launchers: spawn}}"):
            self.assertIn("undeclared", self.lint("a.cpp", option, status=1).stdout)
        self.write("clean.cpp", "")
        self.assertIn("unknown argument",
                      self.lint("clean.cpp", "--extra-arg=-typo", status=1).stdout)


unittest.main()
