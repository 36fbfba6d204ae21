# RUN: %python %s
"""The real pre-commit, with this checkout's hooks from a git URL."""

import json
import os
import shutil
import sys
import unittest

from user_project import BAD, BUILD, CHECK, CHECKOUT, GOOD, KERNEL, ProjectTest, only_with

# In place of tools/dev, whose real build takes minutes.
QUICK_BUILD = f"""#!/bin/sh
set -e
test "$*" = "build gpu-lambda-tidy"
echo built >>"$HOME/builds"
mkdir -p "$GPU_LAMBDA_BUILD/bin"
cp "{BUILD}/bin/gpu-lambda-tidy" "$GPU_LAMBDA_BUILD/bin"
cp -R "{BUILD}/share" "$GPU_LAMBDA_BUILD"
"""
TEMPLATE = KERNEL + """template <class T> void launch() {
  struct Local { __device__ void operator()() const {} };
  kernel<<<1, 1>>>(Local{});
}
"""


class Hooks(ProjectTest):
    def install(self, hook="gpu-lambda-tidy", args=(), build_script=None):
        hooks = self.home / "hooks"
        for folder in ("checks", "cmake", "lib", "tools"):
            shutil.copytree(CHECKOUT / folder, hooks / folder)
        for file in (".pre-commit-hooks.yaml", "CMakeLists.txt"):
            shutil.copy(CHECKOUT / file, hooks)
        if build_script:
            (hooks / "tools/dev").write_text(build_script)
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Hooks"], ["tag", "v0"]):
            self.git(*step, cwd=hooks)
        self.write(".gitignore", "/build*\n")
        self.write(".pre-commit-config.yaml", json.dumps({"repos": [
            {"repo": hooks.as_uri(), "rev": "v0", "hooks": [{"id": hook, "args": args}]}]}))
        self.commit()
        self.run_command(sys.executable, "-m", "pre_commit", "install")

    def commit(self, status=0):
        self.git("add", ".")
        return self.git("commit", "-m", "Change", status=status).output

    def test_bad_commit_is_stopped_and_good_one_passes(self):
        self.install()
        self.write("a b.cu", BAD)
        self.assertRegex(self.commit(status=1), rf"a b.cu:3:10: warning: .*\[{CHECK}\]")
        self.write("a b.cu", GOOD)
        self.assertIn("1 file, 0 findings", self.commit())
        self.write("notes.txt", BAD)
        self.assertIn("no files to check", self.commit())

    def test_fix(self):
        self.install("gpu-lambda-tidy-fix")
        self.write("a.cu", BAD)
        self.assertIn("files were modified by this hook", self.commit(status=1))
        self.assertIn("1 file, 0 findings", self.commit())

    def test_header_through_the_database(self):
        self.write_database(self.write("a.cu", "#include <a.h>\n"), "-I../include", "-DON",
                            folder="build-release")
        self.install()
        self.write("include/a.h", only_with("ON"))
        self.assertRegex(self.commit(status=1), rf"a.h:4:10: warning: .*\[{CHECK}\]")

    def test_header_without_a_database_and_with_flags(self):
        self.write("src/a.cu", '#include "all.h"\nvoid f() { launch<int>(); }\n')
        self.write("src/all.h", "#include <lib/a.h>\n")
        self.install(args=["--", "-Iinclude"])
        self.write("include/lib/a.h", TEMPLATE)
        self.assertRegex(self.commit(status=1), rf"lib/a.h:3:10: warning: .*\[{CHECK}\]")

    def test_builds_once_if_not_installed(self):
        self.remove_tool_from_path()
        self.install(build_script=QUICK_BUILD)
        self.write("a.cu", GOOD)
        self.assertIn(f"building it once, into {self.home}/cache/gpu-lambda", self.commit())
        self.write("a.cu", BAD)
        self.assertIn(CHECK, self.commit(status=1))
        self.assertEqual((self.home / "builds").read_text(), "built\n")

    def test_package_comes_before_a_build(self):
        self.remove_tool_from_path()
        self.install(args=["--package", self.write_archive().as_uri(), "--", "-DON"],
                     build_script="#!/bin/sh\nexit 1\n")
        self.write("a.cu", only_with("ON"))
        self.assertIn(CHECK, self.commit(status=1))

    def test_build_never_calls_sudo_or_apt(self):
        self.remove_tool_from_path()
        for program in ("sudo", "apt-get", "dpkg-query", "micromamba"):
            script = f'#!/bin/sh\necho {program} "$@" >>"$HOME/calls"\nexit 1\n'
            self.write(f"../bin/{program}", script).chmod(0o755)
        self.set_environment(PATH=f"{self.home}/bin:{os.environ['PATH']}")
        self.install()
        self.write("a.cu", GOOD)
        self.assertIn("nothing was linted", self.commit(status=1))
        calls = (self.home / "calls").read_text()
        self.assertRegex(calls, "micromamba create .*conda-forge clangdev=22")
        self.assertNotRegex(calls, "(?m)^(sudo|apt-get)")

    def test_failed_build_stops_the_commit(self):
        self.remove_tool_from_path()
        self.install(build_script="#!/bin/sh\necho there is no compiler\nexit 1\n")
        self.write("a.cu", GOOD)
        self.assertRegex(self.commit(status=1), "there is no compiler\n.*nothing was linted")


unittest.main()
