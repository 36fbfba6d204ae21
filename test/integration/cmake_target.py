# RUN: %python %s
"""find_package(gpu-lambda) and gpu_lambda_add_lint_target(), from an installation."""

import unittest

from user_project import BUILD, ProjectTest

NULLPTR = "modernize-use-nullptr"


class LintTarget(ProjectTest):
    def configure(self, arguments, generator="Ninja", status=0):
        self.remove_tool_from_path()
        prefix = self.home / "the prefix"
        self.run_command("cmake", "--install", BUILD, "--prefix", prefix)
        self.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.20)
            project(user CXX)
            add_library(before OBJECT before.cpp)
            find_package(gpu-lambda 0.1 REQUIRED)
            gpu_lambda_add_lint_target(lint {arguments})
            add_subdirectory(later)""")
        self.write("before.cpp", "int *before = 0;\n")
        self.write("later/CMakeLists.txt", """add_library(later OBJECT later.cpp)
            target_compile_definitions(later PRIVATE NONE=nullptr)""")
        self.write("later/later.cpp", "int *later = NONE;\n")
        return self.run_command("cmake", "-B", "out", "-G", generator,
                                f"-DCMAKE_PREFIX_PATH={prefix}", status=status).output

    def test_covers_every_target_and_fails_on_a_finding(self):
        self.configure(f"OPTIONS --checks={NULLPTR}")
        self.assertNotIn("finding", self.run_command("cmake", "--build", "out").output)
        output = self.run_command("cmake", "--build", "out", "--target", "lint", status=1).output
        self.assertIn(f"[{NULLPTR}]", output)
        self.assertIn("2 files, 1 finding,", output)

    def test_all_and_paths(self):
        self.configure(f"ALL PATHS later OPTIONS --checks={NULLPTR}", "Unix Makefiles")
        self.assertIn("1 file, 0 findings", self.run_command("cmake", "--build", "out").output)

    def test_unknown_argument(self):
        self.assertIn("unknown argument 'FILES'", self.configure("FILES", status=1))


unittest.main()
