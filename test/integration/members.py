# RUN: %python %s
"""A pointer in a class or a global is judged by all that the program assigns to it."""

import unittest

from user_project import ProjectTest

HEADER = """#include <cuda_runtime.h>
#include <stdlib.h>
struct Field { float *cells, *fixed[4], **grown; };
extern float *table;
void set_up(Field &field), keep_field(Field *);
void keep(float **slot);
void log_progress();
__global__ void relax(float *cells);
"""
KERNEL = "__global__ void relax(float *cells) { cells[0] = 0; }\n"
HOST = "{0} = (float *)malloc(32);"
DEVICE = "cudaMalloc(&{0}, 32);"
MANAGED = "cudaMallocManaged(&{0}, 32);"
PINNED = "cudaMallocHost(&{0}, 32);"
LAUNCH = "relax<<<1, 1>>>({0});"


class Members(ProjectTest):
    def check(self, setup, use, check=None, pointer="field.cells", other="int main() {}",
              named=()):
        """No caller connects the two functions."""
        sources = {
            "setup.cu": "float *table;\nvoid set_up(Field &field) {"
                        f" {setup.format(pointer)} log_progress(); }}\n",
            "use.cu": f"{KERNEL}void step(Field &field, float *out, bool flag) {{"
                      f" {use.format(pointer)} }}\n",
            "other.cu": other}
        self.write("field.h", HEADER)
        self.write_program({name: '#include "field.h"\n' + text for name, text in sources.items()})
        found = self.lint(*named, status=int(bool(check))).stdout
        self.assertEqual(found.count("warning:"), int(bool(check)), found)
        if check:
            self.assertRegex(found, rf"use.cu:.*\[gpu-lambda-{check}\]")
            if check != "stale-data":
                self.assertRegex(found, "setup.cu:.*note: allocated by")

    def test_each_kind_of_mistake(self):
        for use, check, wrong, right in [
                (LAUNCH, "host-pointer", HOST, DEVICE),
                ("*out = {0}[0];", "device-on-host", DEVICE, MANAGED),
                ("if ({0}) cudaFree({0});", "dangling-memory", PINNED, MANAGED),
                ("free({0});", "dangling-memory", DEVICE, HOST),
                ("cudaMemcpy({0}, out, 32, cudaMemcpyHostToDevice);", "memory-call", HOST, DEVICE),
                (LAUNCH + "*out = {0}[1];", "stale-data", MANAGED, "keep(&{0});")]:
            with self.subTest(use):
                self.check(wrong, use, check)
                self.check(right, use)

    def test_a_global(self):
        self.check(HOST, LAUNCH, "host-pointer", pointer="table")
        self.check(HOST, LAUNCH, pointer="table",
                   other="int main() { extern float *table; cudaMalloc(&table, 32); }")

    def test_any_other_write_counts(self):
        for write in [
                "Field f; cudaMalloc(&f.cells, 32); f.cells = nullptr;",
                "float *d; cudaMalloc(&d, 32); Field f{d};",
                "Field f; float *&alias = f.cells;",
                "Field f; f.cells = nullptr; [](float **) {}(&f.cells);",
                "Field f; void renew(Field &); renew(f);",
                "Field f; void renew(void **); renew((void **)&f.cells);",
                "auto member = &Field::cells;",
                "Field f; auto &[cells, fixed, grown] = f; cudaMalloc(&cells, 32);",
                "Field f;\n#pragma omp target\nf.cells = nullptr;"]:
            with self.subTest(write):
                self.check(HOST, LAUNCH, other=f"int main() {{ {write} }}")

    def test_a_read_through_its_address_does_not(self):
        self.check(HOST, LAUNCH, "host-pointer",
                   other="void show(float *const *); int main() { Field f{}; show(&f.cells); }")

    def test_a_member_of_an_element(self):
        element = "(&field)[rand()].cells"
        self.check(HOST, LAUNCH, "host-pointer", pointer=element)
        self.check(DEVICE, LAUNCH, pointer=element)

    def test_an_array_of_pointers(self):
        for array, start in (("field.fixed", ""), ("field.grown", "field.grown = new float *[4];")):
            element = array + "[rand()]"
            self.check(start + HOST, LAUNCH, "host-pointer", pointer=element)
            self.check(start + DEVICE, LAUNCH, pointer=element)
            self.check(start + HOST + f"keep({array});", LAUNCH, pointer=element)
        self.check("field.grown = &table;" + HOST, LAUNCH, pointer="field.grown[0]")

    def test_a_member_that_is_always_left_freed(self):
        freed = DEVICE + "cudaFree({0});"
        # Unseen code hides from main what the member holds.
        main = """void step(Field &, float *, bool);
            void load(const Field *const *);
            int main() {
              static Field *f;
              load(&f);
              set_up(f[rand()]);
              step(f[rand()], 0, rand());
            }"""
        self.check(freed, LAUNCH, "dangling-memory", other=main)
        self.check(freed, "if ({0}) cudaFree({0});", "dangling-memory", other=main)
        for setup, use in [(freed + "{0} = nullptr;", "cudaFree({0});"),
                           (freed, "if (flag) cudaFree({0});"),
                           (DEVICE + "if (rand()) cudaFree({0});", LAUNCH),
                           (freed, DEVICE + LAUNCH),
                           (DEVICE + "void step(Field &, float *, bool); step(field, 0, 0);"
                            "cudaFree({0});", LAUNCH)]:
            with self.subTest(setup):
                self.check(setup, use, other=main)
        self.check(freed, LAUNCH, other="int main() { Field f; set_up(f); }")
        self.check("Field *made = new Field; keep_field(made);" + freed.format("made->cells"),
                   LAUNCH, "dangling-memory", other=main + "void keep_field(Field *) {}")

    def test_a_flag_may_pick_the_call(self):
        self.check(HOST, "if (flag) cudaFree({0}); else free({0});")

    def test_an_object_whose_member_stays_null(self):
        self.check(DEVICE, "if ({0}) free({0});", "dangling-memory")
        self.check(DEVICE, "if ({0}) free({0});",
                   other="void drop(Field &f) { cudaFree(f.cells); } int main() {}")

    def test_a_device_method_that_a_host_compiler_reads(self):
        for annotation, status in [("__device__", 0), ("BOTH", 0), ("", 1)]:
            with self.subTest(annotation):
                self.write("cell.h", "#include <cuda_runtime.h>\n#ifdef __CUDACC__\n"
                           "#define BOTH __host__ __device__\n#else\n#define BOTH\n#endif\n"
                           "struct Cell { float *data; void fill();\n"
                           f"  {annotation} float first() {{ return *data; }} }};\n")
                sources = {"main.cpp": "int main() { Cell c; c.fill(); }",
                           "fill.cu": "void Cell::fill() { cudaMalloc(&data, 4); }"}
                self.write_program({name: '#include "cell.h"\n' + text
                                    for name, text in sources.items()})
                self.lint("--header-filter=.*", status=status)

    def test_an_uncalled_function_may_be_for_another_build(self):
        setup = f"\n#ifndef ON_CPU\n{DEVICE}\n#else\n{HOST}\n#endif\n"
        self.check(setup, "*out = {0}[0];")
        self.check(setup, "*out = {0}[0];", "device-on-host",
                   other="void step(Field &, float *, bool);\nint main() { return !&step; }")

    def test_the_users_of_a_library_are_unknown(self):
        self.check(HOST, LAUNCH, other="")

    def test_a_file_without_facts_may_write_it(self):
        self.check(HOST + "}} int main() {{", LAUNCH, named=["setup.cu", "use.cu"],
                   other="void renew(Field &f) { cudaMalloc(&f.cells, 32); }")

    def test_a_file_without_facts_may_hand_its_class_to_unseen_code(self):
        self.write("field.h", HEADER)
        self.write_program({
            "broken.cu": '#include "gone.h"\nvoid prepare(Field &f) { load(f); }\n',
            "setup.cu": '#include "field.h"\nvoid set_up(Field &f) { cudaMalloc(&f.cells, 32); }\n'
                        "float first(Field &f) { return f.cells[0]; }\n",
            "main.cu": "int main() {}\n"})
        self.assertNotIn("gpu-lambda-device-on-host", self.lint(status=2).stdout)
        self.write("broken.cu", '#include "gone.h"\n')
        self.assertIn("gpu-lambda-device-on-host", self.lint(status=2).stdout)


unittest.main()
