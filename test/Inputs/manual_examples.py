"""Checks the form of a check's page, and lints its examples with the headers that they need."""

import re

from user_project import BUILD, CHECKOUT, ProjectTest

# Only a check that has options has that section.
SECTIONS = ["Why it is a mistake", "Example", "Corrected code", "Fix-it",
            "What the check cannot see", "Options", "Silencing it"]
LAUNCH = """
template <class F> __global__ void kernel(F f) { f(int(threadIdx.x)); }
template <class F> void launch(int n, F f) { kernel<<<1, n>>>(f); }
"""
THRUST = "count device_vector iterator/transform_iterator reduce reverse tabulate"
# By namespace: the file, its start, and its flags.
LIBRARIES = {
    "Kokkos": ("a.cpp", "#include <Kokkos_Core.hpp>\n", ["-isystem", "/usr/include/trilinos"]),
    "sycl": ("a.cpp", "#include <sycl/sycl.hpp>\n", ["-fsycl", "-isystem", BUILD / "sycl/include"]),
    "matx": ("a.cu", "#include <matx.h>\n" + LAUNCH,
             ["-DMATX_CONST_READS", "-isystem", CHECKOUT / "test/Inputs/stand-ins"]),
    "thrust": ("a.cu", "".join(f"#include <thrust/{h}.h>\n" for h in THRUST.split()) + LAUNCH, []),
    "": ("a.cu", "#include <vector>\n" + LAUNCH, []),
}


def blocks_of(section):
    """The language and the text of each fenced block."""
    return re.findall(r"^```(\w*)\n(.*?)^```$", section, re.MULTILINE | re.DOTALL)


def library_of(code):
    return next(library for namespace, library in LIBRARIES.items()
                if f"{namespace}::" in code or not namespace)


class ExampleTest(ProjectTest):
    def check_page(self, page, *options):
        check = f"gpu-lambda-{page.stem}"
        sections = self.read_sections(page, check)
        example, corrected = blocks_of(sections["Example"]), blocks_of(sections["Corrected code"])
        self.assertEqual([language for language, _ in example], ["cpp", ""],
                         "the example is the wrong code, and then its message")
        self.assertEqual([language for language, _ in corrected], ["cpp"])
        self.check_wrong_code(example[0][1], example[1][1], check, options)

        done = self.lint_code(corrected[0][1], options, status=0)
        self.assertNotRegex(done.output, r"warning|error|not fully analysed")

    def read_sections(self, page, check):
        opening, *parts = re.split(r"^## (.*)\n", page.read_text(), flags=re.MULTILINE)
        self.assertRegex(opening, rf"\A# {check}\n\n\S", "a page starts with what the check finds")
        headings = parts[::2]
        self.assertEqual(headings, [s for s in SECTIONS if s != "Options" or s in headings])
        sections = dict(zip(headings, map(str.strip, parts[1::2])))
        self.assertEqual([heading for heading, text in sections.items() if not text], [])

        silencing = sections["Silencing it"]
        self.assertIn(f"// NOLINT({check})", silencing)
        self.assertIn("](../configuration.md", silencing)
        self.assertLessEqual(len(silencing.splitlines()), 2)
        return sections

    def check_wrong_code(self, code, message, check, options):
        """The page shows the only warning, and may show some of its notes."""
        warning, *notes = (" ".join(part.split()) for part in re.split(r"\n(?=note: )", message))
        output = self.lint_code(code, options, status=1).stdout
        self.assertEqual(re.findall(r": ((?:warning|error): .*)$", output, re.MULTILINE),
                         [f"{warning} [{check}]"], output)
        for note in notes:
            self.assertIn(f": {note}\n", output)

    def lint_code(self, code, options, status):
        name, start, flags = library_of(code)
        if flags and not self.root.joinpath(flags[-1]).exists():
            self.skipTest(f"needs {flags[-1]}")
        self.write(name, start + code)
        return self.lint(name, *options, "--", *flags, status=status)
