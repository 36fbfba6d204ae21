"""A user's project, outside this checkout, for the tests that are written in Python."""

import json
import os
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path
from unittest import mock

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["GPU_LAMBDA_BUILD"])

CHECK = "gpu-lambda-local-functor"
KERNEL = "template <class F> __global__ void kernel(F f) { f(); }\n"
MISTAKE = """inline void launch() {
  struct Local { __device__ void operator()() const {} };
  kernel<<<1, 1>>>(Local{});
}
"""
BAD = KERNEL + MISTAKE
GOOD = KERNEL + """struct Global { __device__ void operator()() const {} };
void launch() { kernel<<<1, 1>>>(Global{}); }
"""


def only_with(macro, text=BAD):
    return f"#ifdef {macro}\n{text}#endif\n"


class ProjectTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name).resolve()
        self.root = self.home / "my project"
        self.root.mkdir()
        self.set_environment(HOME=self.home, XDG_CACHE_HOME=self.home / "cache",
                             XDG_CONFIG_HOME=self.home / "config")
        # Indexing the C++ library would take most of a short session's time.
        self.write("../config/clangd/config.yaml", "Index: {StandardLibrary: No}")
        # Where tools/dev puts CUDA's headers on a machine without a toolkit.
        if (cuda := BUILD / "share/gpu-lambda/cuda").exists():
            self.set_environment(CUDA_PATH=cuda)
        self.git("init", "-q")

    def set_environment(self, **variables):
        patch = mock.patch.dict(os.environ, {key: str(value) for key, value in variables.items()})
        patch.start()
        self.addCleanup(patch.stop)

    def remove_tool_from_path(self):
        folders = [f for f in os.get_exec_path() if not Path(f, "gpu-lambda-tidy").exists()]
        self.set_environment(PATH=os.pathsep.join(folders))

    def write_archive(self):
        with tarfile.open(self.home / "package.tar", "w") as archive:
            for name in ("bin/gpu-lambda-tidy", "share/gpu-lambda/include"):
                archive.add(BUILD / name, f"package/{name}")
        return self.home / "package.tar"

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def write_database(self, source, *flags, folder="build", compiler="nvcc --extended-lambda"):
        entry = {"directory": str(self.root / folder), "file": str(source),
                 "arguments": [*compiler.split(), *flags, "-c", str(source)]}
        return self.write(f"{folder}/compile_commands.json", json.dumps([entry]))

    def write_program(self, sources):
        """The sources, by their names, and a database that lists them."""
        paths = [str(self.write(name, text)) for name, text in sources.items()]
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.root), "file": path, "arguments": ["nvcc", "-I.", path]}
             for path in paths]))

    def run_command(self, *command, status=0, cwd=None):
        done = subprocess.run(command, cwd=cwd or self.root, capture_output=True, text=True,
                              errors="replace")
        done.output = done.stdout + done.stderr
        self.assertEqual(done.returncode, status, done.output)
        return done

    def lint(self, *arguments, status=0):
        return self.run_command("gpu-lambda-tidy", *arguments, status=status)

    def git(self, *arguments, **options):
        return self.run_command("git", "-c", "user.name=Test", "-c", "user.email=test@example.com",
                                *arguments, **options)


class QuickProjectTest(ProjectTest):
    """With a stand-in for CUDA's headers."""

    def setUp(self):
        super().setUp()
        self.set_environment(CPATH=CHECKOUT / "test/Inputs/tiny-cuda")
