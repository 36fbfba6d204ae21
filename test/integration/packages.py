# UNSUPPORTED: sanitized
# REQUIRES: system-llvm, dpkg-shlibdeps, gpu-lambda-clangd
# RUN: %python %s
"""What cpack makes works wherever it is unpacked."""

import json
import unittest

from lsp_client import Editor
from user_project import BAD, BUILD, CHECK, CHECKOUT, ProjectTest


class Packages(ProjectTest):
    def test_archive_and_deb(self):
        self.remove_tool_from_path()
        self.run_command("cpack", "-B", self.home, cwd=BUILD)
        [archive], [deb] = self.home.glob("*.tar.gz"), self.home.glob("*.deb")
        (self.home / "tar").mkdir()
        self.run_command("tar", "xf", archive, "--strip-components=1", "-C", self.home / "tar")
        self.run_command("dpkg-deb", "--extract", deb, self.home / "deb")
        for prefix in (self.home / "tar", self.home / "deb/usr"):
            with self.subTest(prefix):
                self.check_installation(prefix)
        depends = self.run_command("dpkg-deb", "--field", deb, "Depends").stdout
        for package in (r"libllvm\d+", r"libclang-cpp\d+", r"libclang-common-\d+-dev", r"g\+\+"):
            self.assertRegex(depends, package)

    def check_installation(self, prefix):
        tidy, clangd = prefix / "bin/gpu-lambda-tidy", prefix / "bin/gpu-lambda-clangd"
        for program in (tidy, clangd):
            self.assertRegex(self.run_command(program, "--version").stdout,
                             rf"^{program.name} \d+\.\d+\.\d+\nLLVM version \d+\.")
            self.assertNotIn(str(BUILD), self.run_command("readelf", "-d", program).stdout)
        self.assertTrue((prefix / "share/doc/gpu-lambda/docs/editor.md").exists())
        self.assertTrue((prefix / "lib/cmake/gpu-lambda/gpu-lambda-config.cmake").exists())

        source = self.write("a.cu", BAD)
        self.assertIn(CHECK, self.run_command(tidy, source, status=1).stdout)
        with Editor(self.root, program=clangd) as editor:
            self.assertEqual([d["code"] for d in editor.open(source)], [CHECK])
        translated = self.home / "translated"
        self.run_command(tidy, "--write-compile-commands", translated, source)
        [entry] = json.loads((translated / "compile_commands.json").read_text())
        self.assertIn(f"-I{prefix}/share/gpu-lambda/include", entry["arguments"])
        self.assertEqual([a for a in entry["arguments"] if f"{CHECKOUT}/lib" in a], [])
        done = self.run_command("clang-tidy", "--load", prefix / "lib/gpu-lambda.so",
                                "--checks=-*,gpu-lambda-*", "-p", translated, source)
        self.assertIn(CHECK, done.stdout)


unittest.main()
