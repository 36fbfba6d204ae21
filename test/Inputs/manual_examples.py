"""Lints the example on a check's page, with the headers of the library that it names."""

import re

from user_project import BUILD, CHECKOUT, ProjectTest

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


class ExampleTest(ProjectTest):
    def check_example(self, page, *options):
        code, message = re.search(
            r"## Example\n\n```cpp\n(.*?)```(?:\n\n```\nwarning: (.*?)(?:\nnote: |```))?",
            page.read_text(), re.DOTALL).groups()
        name, start, flags = next(library for namespace, library in LIBRARIES.items()
                                  if f"{namespace}::" in code or not namespace)
        if flags and not self.root.joinpath(flags[-1]).exists():
            self.skipTest(f"needs {flags[-1]}")
        self.write(name, start + code)
        output = self.lint(name, *options, "--", *flags, status=1).stdout
        shown = re.findall(r": (?:warning|error): (.*) \[(.*)\]$", output, re.MULTILINE)
        self.assertEqual([check for _, check in shown], [f"gpu-lambda-{page.stem}"], output)
        if message:
            self.assertEqual(shown[0][0].split(), message.split())
