# RUN: %python %s
"""Precompiled library headers are shared, and never change what a file means."""

import unittest

from user_project import BAD, CHECK, QuickProjectTest, only_with

CORE = "#include <cub/core.h>\n"
EXTRA = "#include <cub/extra.h>\n"
FLAGS = ["--", "-isystem", "../library"]


class Headers(QuickProjectTest):
    def setUp(self):
        super().setUp()
        # The plan goes by size, and what is small is not worth precompiling.
        bulk = "// Nothing.\n" * 200_000
        self.write("../library/cub/core.h", f"""#pragma once
            {bulk}
            #define CORE_VERSION 1
            #ifdef CORE_CHECKED
            #define CORE_IS_CHECKED
            #endif
            struct Pair {{ char first; int second; }};
            inline int pick(long) {{ return 0; }}
            """)
        self.write("../library/cub/extra.h", f"""#pragma once
            {bulk}
            #define HAS_EXTRA
            struct Extra {{}};
            inline char pick(int) {{ return 0; }}
            """)
        self.write("both.cu", CORE + EXTRA)

    def compare(self, text, status, precompiled):
        self.write("a.cu", text)
        fast = self.lint("a.cu", *FLAGS, status=status)
        self.assertEqual(fast.stdout, self.lint("a.cu", "--no-cache", *FLAGS, status=status).stdout)
        as_planned = "with precompiled headers" in fast.stderr and "fewer" not in fast.stderr
        self.assertEqual(as_planned, precompiled, fast.stderr)
        return fast.stdout

    def sets(self):
        return len(list((self.home / "cache/gpu-lambda").glob("*-set-*")))

    def precompiled_headers(self):
        entries = (self.home / "cache/gpu-lambda").glob("*-set-*")
        return {name for entry in entries for name in entry.read_text().split() if "." in name}

    def test_headers_after_code_and_under_conditions(self):
        self.write("../library/cub/unused.h", "#error not included\n")
        self.compare(CORE + "int early;\n#if CORE_VERSION > 1\n#include <cub/unused.h>\n#else\n"
                     + EXTRA + "#endif\n" + BAD, 1, precompiled=True)
        self.assertEqual(self.precompiled_headers(), {"cub/core.h", "cub/extra.h"})

    def test_headers_before_the_obstacle_are_still_precompiled(self):
        self.write("a.cu", CORE + "#pragma pack(1)\n" + EXTRA + BAD)
        self.assertIn("1 with precompiled headers; 1 of them with fewer than planned",
                      self.lint("a.cu", *FLAGS, status=1).stderr)

    def test_library_that_needs_the_project(self):
        self.write("../library/plugin.h", "#pragma once\ninline Own made() { return {}; }\n")
        self.write("a.cu", CORE + "struct Own {};\n#include <plugin.h>\n" + BAD)
        self.assertIn("1 with precompiled headers", self.lint("a.cu", *FLAGS, status=1).stderr)

    def test_macro_that_only_an_earlier_header_uses(self):
        self.compare(CORE + "#define CORE_CHECKED\n" + EXTRA + only_with("CORE_IS_CHECKED"), 0,
                     precompiled=True)

    def test_macro_that_reaches_a_later_header_through_another(self):
        self.write("../library/cub/alias.h", "#pragma once\n#define IS_WIDE WIDE\n")
        self.write("../library/cub/wide.h", "#pragma once\n#if IS_WIDE\n#define SAW_WIDE\n#endif\n")
        self.compare(CORE + "#include <cub/alias.h>\n#define WIDE 1\n#include <cub/wide.h>\n"
                     + only_with("SAW_WIDE"), 1, precompiled=False)

    def test_macro_that_a_later_header_defines_again(self):
        for value, fits in (("1", True), ("2", False)):
            self.write("../library/cub/again.h",
                       f"#pragma once\n#undef CORE_VERSION\n#define CORE_VERSION {value}\n")
            self.compare(CORE + "static_assert(CORE_VERSION == 1);\n#include <cub/again.h>\n", 0,
                         precompiled=fits)

    def test_early_template_with_a_later_type(self):
        self.compare(CORE + "template <class T> struct Box { T item; };\n" + EXTRA
                     + "Box<Extra> box;\n", 0, precompiled=True)

    def test_device_pass_beside_the_host_pass(self):
        self.write("a.cu", CORE + """int hostOnly();
            __global__ void run() {
            #ifdef __CUDA_ARCH__
              hostOnly();
            #endif
            }
            """)
        alone, beside = (self.lint("a.cu", f"-j{jobs}", f"--cache-dir=../cache{jobs}", *FLAGS,
                                   status=1).stdout for jobs in (1, 2))
        self.assertIn("gpu-lambda-host-call", alone)
        self.assertEqual(alone, beside)

    def test_files_with_other_lists_share_a_set(self):
        for number, more in enumerate(["", "#include <stdio.h>\n", "#include <time.h>\n"] * 2):
            self.write(f"many/{number}.cu", more + CORE + BAD)
        done = self.lint("many", *FLAGS, status=1)
        self.assertIn("6 files, 6 findings", done.stderr)
        self.assertIn("6 with precompiled headers", done.stderr)
        self.compare(CORE + "#include <errno.h>\n" + BAD, 1, precompiled=True)
        self.assertEqual(self.sets(), 1)

    def test_header_that_only_other_files_include(self):
        self.lint("both.cu", *FLAGS)
        self.compare(CORE + only_with("HAS_EXTRA") + "int Extra;\nusing Own = decltype(Extra);\n"
                     "static_assert(sizeof(pick(1)) == sizeof(int));\n", 0, precompiled=True)
        self.assertIn("unknown type name", self.compare(CORE + "Extra e;\n", 1, precompiled=True))

    def test_header_that_is_not_reached_after_all(self):
        self.write("once.h", "#ifndef ONCE\n#define ONCE\n" + EXTRA + "#endif\n")
        self.compare(CORE + '#define ONCE\n#include "once.h"\n' + only_with("HAS_EXTRA"), 0,
                     precompiled=False)

    def test_macro_that_configures_the_library(self):
        checked = CORE + only_with("CORE_IS_CHECKED")
        self.compare("#define UNRELATED\n" + checked, 0, precompiled=True)
        self.compare("#define CORE_CHECKED\n#undef CORE_CHECKED\n" + checked, 0, precompiled=True)
        self.assertIn(CHECK, self.compare("#define CORE_CHECKED\n" + checked, 1, precompiled=False))
        for folder in (".", "../library"):
            header = self.write(f"{folder}/settings.h", "#define CORE_CHECKED\n")
            self.compare('#if 1\n#include "settings.h"\n#endif\n' + checked, 1, precompiled=False)
            header.unlink()

    def test_forced_include(self):
        self.write("settings.h", "#define CORE_CHECKED\n")
        self.write("a.cu", CORE + only_with("CORE_IS_CHECKED"))
        self.assertIn(CHECK, self.lint("a.cu", *FLAGS, "-include", "settings.h", status=1).stdout)

    def test_macro_tested_before_its_header(self):
        early = "#ifndef CORE_VERSION\n#define EARLY\n#endif\n"
        self.compare(early + CORE + only_with("EARLY"), 1, precompiled=False)
        self.compare(CORE + early + EXTRA + only_with("EARLY"), 0, precompiled=True)

    def test_code_before_the_library(self):
        self.write("own.h", "#pragma once\ninline int twice(int x) {\n  return 2 * x;\n}\n")
        self.compare('#include "own.h"\n' + CORE + BAD, 1, precompiled=True)

    def test_code_that_uses_a_header_too_early(self):
        for use in ("Pair early;", "int early = pick(1L);", "namespace own { using ::Pair; }"):
            self.write("own.h", f"#pragma once\n{use}\n")
            self.assertIn("error", self.compare('#include "own.h"\n' + CORE, 1, precompiled=False))

    def test_overload_that_comes_too_late(self):
        self.write("own.h", "#pragma once\nint pick(double);\nusing Picked = decltype(pick(1));\n")
        self.compare('#include "own.h"\n' + EXTRA + "static_assert(sizeof(Picked) == sizeof(int));",
                     0, precompiled=False)
        self.compare('#include "own.h"\n' + EXTRA, 0, precompiled=False)

    def test_pragma_and_namespace_around_a_header(self):
        self.compare("#pragma pack(1)\n" + CORE + "static_assert(sizeof(Pair) == 5);\n", 0,
                     precompiled=False)
        self.compare("#pragma pack(1) // No warning, once.\n" + CORE
                     + "static_assert(sizeof(Pair) == 5);\n", 0, precompiled=False)
        self.compare("#include <time.h>\nnamespace own {\n" + CORE + "}\nown::Pair p;\n", 0,
                     precompiled=False)

    def test_unknown_libraries_keep_their_order(self):
        self.write("../library/switch.h", "#pragma once\n#define SWITCHED\n")
        self.write("../library/reader.h",
                   "#pragma once\n" + only_with("SWITCHED", "#define SAW_SWITCH\n"))
        for first, second, status in (("reader", "switch", 0), ("switch", "reader", 1)):
            self.compare(f"#include <{first}.h>\n#include <{second}.h>\n" + CORE
                         + only_with("SAW_SWITCH"), status, precompiled=True)

    def test_overload_that_the_library_finds(self):
        self.write("../library/cub/late.h", "#pragma once\nint choose(long);\n"
                   "using Chosen = decltype(choose(1));\n")
        self.write("own.h", "#pragma once\nchar choose(int);\n")
        self.compare('#include "own.h"\n#include <cub/late.h>\n' + CORE
                     + "static_assert(sizeof(Chosen) == 1);\n", 0, precompiled=False)

    def test_library_header_with_an_error(self):
        self.write("../library/cub/broken.h", "#pragma once\nint broken = undeclared;\n")
        for edit in ("", "\n"):
            output = self.compare("#include <cub/broken.h>\n" + BAD + edit, 1, precompiled=False)
            self.assertIn("undeclared", output)

    def test_other_checks_get_the_whole_file(self):
        self.write("a.cu", CORE + "int *p = 0;\n")
        done = self.lint("a.cu", "--checks=modernize-use-nullptr", *FLAGS, status=1)
        self.assertNotIn("precompiled", done.stderr)

    def test_relative_folders_mean_other_libraries(self):
        self.write("../library/cub/core.h", "#pragma once\n")
        self.write("library/cub/core.h", "#pragma once\n#define INNER\n")
        source = self.write("inner/a.cu", CORE + only_with("INNER"))
        self.lint(source, *FLAGS)
        self.run_command("gpu-lambda-tidy", source, *FLAGS, cwd=source.parent, status=1)


unittest.main()
