# RUN: %python %s
"""A buffer is judged by all that the program may ever do with it."""

import json
import re
import shutil
import unittest

from user_project import ProjectTest

HEADER = """#include <cuda_runtime.h>
#include <stdint.h>
#include <stdlib.h>
#include <map>
struct Field { float *cells; };
struct Model { Field host, device, spare; };
extern Model *model;
void set_up(Model &m), step(Model &m), log_progress(), library(const float *);
template <class T> void on_device(T **slot) { cudaMalloc(slot, 32); }
template <class T> void on_host(T **slot) { *slot = (T *)malloc(32); }
__global__ void add(const float *in, float *out);
"""
KERNELS = """__global__ void add(const float *in, float *out) { *out = *in + 1; }
__global__ void count(float *sum) { atomicAdd(sum, 1); }
__global__ void extend(float *past, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += past[i];
  past[n] = sum;
}
"""
# The flow analysis gives up at the recursion, and the member holds memory of both sides.
MAIN = """void stage(Model &m, int left) {
  if (left) return stage(m, left - 1);
  set_up(m);
}
int main(int steps, char **) {
  Model m;
  stage(m, steps);
  while (steps--) step(m);
}
"""
ALLOCATE = "on_host(&m.host.cells); on_device(&m.device.cells);"
UPLOAD = "cudaMemcpy(m.device.cells, m.host.cells, 32, cudaMemcpyHostToDevice);"
DOWNLOAD = "cudaMemcpy(m.host.cells, m.device.cells, 32, cudaMemcpyDeviceToHost);"
READ = "add<<<1, 1>>>(m.device.cells, out);"
WRITE = "add<<<1, 1>>>(out, m.device.cells);"


class Buffers(ProjectTest):
    def check(self, setup, use, message=None, more="", main=MAIN, header=""):
        sources = {"setup.cu": f"{more}\nvoid set_up(Model &m) {{ {setup} log_progress(); }}\n",
                   "use.cu": f"{KERNELS}float *out;\nvoid step(Model &m) {{ {use} }}\n"
                             "void forget() { cudaMallocManaged(&out, 4); }\n",
                   "main.cu": main}
        self.write("model.h", HEADER + header)
        self.write_program({name: '#include "model.h"\n' + text for name, text in sources.items()})
        found = self.lint(status=int(bool(message))).stdout
        self.assertEqual(found.count("warning:"), int(bool(message)), found)
        if message:
            self.assertRegex(found, f"use.cu:.*warning: .*{message}")
            self.assertRegex(found, "setup.cu:.*note: by way of this call of 'on_")

    def test_a_dropped_upload(self):
        self.check(ALLOCATE, READ, "'add' reads 'm.device.cells', but nothing has written")
        self.check(ALLOCATE + UPLOAD, READ)
        self.check(ALLOCATE, READ + WRITE)

    def test_a_copy_of_the_hosts_struct_that_gets_other_pointers(self):
        setup = "on_host(&m.host.cells); m.device = m.host; on_device(&m.device.cells);"
        self.check(setup, READ, "nothing has written that device memory")
        self.check(setup + UPLOAD, READ)

    def test_a_pointer_that_unseen_code_replaces(self):
        self.check(ALLOCATE + "m.device.cells = borrow();", READ, more="float *borrow();")

    def test_an_update_is_no_first_write(self):
        update = "count<<<1, 1>>>(m.device.cells);"
        self.check(ALLOCATE, update, "nothing has written that device memory")
        self.check(ALLOCATE + "cudaMemset(m.device.cells, 0, 32);", update)

    def test_a_buffer_that_is_only_computed_from_itself(self):
        setup = ALLOCATE + "on_device(&m.spare.cells);"
        there = "add<<<1, 1>>>(m.device.cells, m.spare.cells);"
        for back in ["add<<<1, 1>>>(m.spare.cells, m.device.cells);",
                     "cudaMemcpy(m.device.cells, m.spare.cells, 32, cudaMemcpyDeviceToDevice);"]:
            with self.subTest(back):
                self.check(setup, there + back, "'m.device.cells', but nothing has written")
                self.check(setup + UPLOAD, there + back)
        self.check(ALLOCATE, "extend<<<1, 1>>>(m.device.cells, rand());")

    def test_a_host_buffer_of_zeros_beside_a_result_that_is_not_copied_back(self):
        program = """#include <stdlib.h>
#include <string.h>
#include <vector>
__global__ void set(float *p) { p[threadIdx.x] = 1; }
float *result() { float *p; cudaMalloc(&p, %d); set<<<1, 8>>>(p); return p; }
int main() { float *device = result(); %s; %s; return host[0]; }
"""
        download = "cudaMemcpy(&host[0], device, 32, cudaMemcpyDeviceToHost)"
        alike = "float one; cudaMemcpy(&one, result(), 4, cudaMemcpyDeviceToHost)"
        other = ("float *sum, one; cudaMalloc(&sum, 128); set<<<1, 8>>>(sum);"
                 "cudaMemcpy(&one, sum, 4, cudaMemcpyDeviceToHost)")
        for zeros in ["std::vector<float> host(8)", "std::vector<float> host; host.resize(8)",
                      "float *host = (float *)calloc(8, sizeof(float))",
                      "float *host = new float[8]()",
                      "float *host = (float *)malloc(32); memset(host, 0, 32)"]:
            for size, then, message in [
                    (64, "", "no result of the device"), (32, download, None), (64, other, None),
                    (32, alike, "a result of the same size never"),
                    (32, other, "a result of the same size never")]:
                with self.subTest(zeros=zeros, size=size, then=then):
                    self.write_program({"main.cu": program % (size, zeros, then)})
                    found = self.lint(status=int(bool(message))).stdout
                    self.assertEqual(found.count(f"only ever holds zeros, and {message}"),
                                     int(bool(message)))

    def test_a_dropped_download(self):
        show = "cudaDeviceSynchronize(); *out = m.host.cells[1];"
        self.check(ALLOCATE, WRITE + show, "nothing has written that host memory")
        self.check(ALLOCATE, WRITE + DOWNLOAD + show)
        self.check(ALLOCATE, WRITE + "m.host.cells[1] += 1;" + show)

    def test_memory_that_only_the_wrong_side_uses(self):
        other = "Field spare; on_device(&spare.cells); on_host(&m.host.cells);"
        self.check(other + "on_host(&m.device.cells);", WRITE, "it points to host memory")
        self.check(other + "on_host(&m.device.cells);", UPLOAD, "so the copy fails")
        self.check(other + "on_device(&m.device.cells);", "m.device.cells[1] = 0;",
                   "it points to device memory")

    def test_code_that_picks_its_side(self):
        self.check(ALLOCATE, "if (rand()) m.host.cells[1] = 0;"
                             "else add<<<1, 1>>>(out, m.host.cells);")
        self.check(ALLOCATE, "if (rand()) free(m.host.cells); else cudaFree(m.host.cells);")

    def test_no_free_is_right(self):
        self.check(ALLOCATE, "cudaFree(m.host.cells); exit(0);", "'cudaFree' cannot free")

    def test_each_way_out_of_sight_may_fill_it(self):
        for way in [
                "library(m.device.cells);",
                "void fill(Field &); fill(m.device);",
                "void fill(uintptr_t); fill((uintptr_t)m.device.cells);",
                "static std::multimap<int, float *> all; all.begin()->second = m.device.cells;",
                "static std::multimap<int, Field> all; all.begin()->second = m.device;",
                "float *volatile hidden = m.device.cells; cudaMemset(hidden, 0, 32);",
                "extern float *elsewhere; elsewhere = m.device.cells;",
                "Field copies[3]; copies[rand()] = m.device; Field one = copies[2];"
                "cudaMemset(one.cells + 1, 0, 4);",
                "void (*clear)(Field) = [](Field f) { cudaMemset(f.cells, 0, 32); };"
                "clear(m.device);",
                "struct A { virtual void on(float *) {} };"
                "struct B : A { void on(float *p) override { cudaMemset(p, 0, 32); } };"
                "A *a = rand() ? new A : new B; a->on(m.device.cells);"]:
            with self.subTest(way):
                self.check(ALLOCATE + way, READ)

    def test_a_callback_that_a_library_is_given(self):
        self.write("toolkit.h", '#pragma GCC system_header\nextern "C" void on_idle(void (*)());\n')
        main = MAIN.replace("int main(int steps, char **)", "void idle(int steps)") + """
            #include "toolkit.h"
            void once() { idle(rand()); }
            int main() { %s; }"""
        for start, message in [("on_idle(once)", "nothing has written"),
                               ("on_idle([] { once(); })", "nothing has written"),
                               ("on_idle(nullptr)", None)]:
            with self.subTest(start):
                self.check(ALLOCATE + "model = &m;", READ, message, more="Model *model;",
                           main=main % start)
        self.check(ALLOCATE + UPLOAD, READ, main=main % "on_idle(once)")

    def test_unseen_code_does_not_move_memory_to_the_other_side(self):
        setup = "on_host(&m.device.cells); library(m.device.cells);"
        self.check(setup, WRITE, "it points to host memory")
        self.check(setup + "cudaHostRegister(m.device.cells, 32, 0);", WRITE)
        self.check(setup + "void replace(Field &); replace(m.device);", WRITE)

    def test_packed_launch_arguments(self):
        launch = ("void *all[] = {&m.device.cells, &out};"
                  "cudaLaunchKernel((void *)add, 1, 1, all, 0, 0);")
        self.check(ALLOCATE, launch, "nothing has written that device memory")
        self.check(ALLOCATE + UPLOAD, launch)

    def test_what_a_thread_is_given(self):
        for header, start in [("pthread.h", "pthread_t t; pthread_create(&t, 0, work, &m);"),
                              ("thread", "std::thread(work, &m).join();")]:
            for body, message in [("", "nothing has written that device memory"), (UPLOAD, None)]:
                with self.subTest(header=header, body=body):
                    self.check(ALLOCATE + start, READ, message,
                               more=f"#include <{header}>\nvoid *work(void *given) {{"
                                    f" Model &m = *(Model *)given; {body} return 0; }}")

    def test_a_host_allocation_of_a_count_that_the_gpu_gets(self):
        program = """#include <stdlib.h>
int main(int n, char **) {
  float *device, *host = (float *)malloc(n);
  cudaMalloc(&device, n * sizeof(float));
  %s
}
"""
        self.write_program({"main.cu": program % "cudaMemcpy(device, host, 4, cudaMemcpyDefault);"})
        self.assertIn("'malloc' is given a number of elements", self.lint(status=1).stdout)
        self.write_program({"main.cu": program % "free(host);"})
        self.lint(status=0)

    def test_an_allocation_that_ends_within_a_float(self):
        self.check("cudaMalloc(&m.device.cells, 8); cudaMemset(m.device.cells, 0, 4);", READ)
        self.write("setup.cu", (self.root / "setup.cu").read_text().replace(", 8)", ", 6)"))
        self.assertIn("'cudaMalloc' is given a number of elements", self.lint(status=1).stdout)

    def test_a_function_that_only_unseen_code_calls(self):
        self.check(ALLOCATE + "model = &m;", READ, "nothing has written", more="Model *model;")
        self.check(ALLOCATE + "model = &m;", READ,
                   more=f"Model *model; void on_key() {{ Model &m = *model; {UPLOAD} }}")

    def test_a_function_that_nothing_calls_has_buffers_of_its_own(self):
        long = "float *p = m.device.cells;" + "add<<<1, 1>>>(p, out);" * 150
        self.check(ALLOCATE, long, "nothing has written",
                   more="Model *model; void on_key(Model &m) { model = &m; step(m); }")

    def test_a_flag_whose_address_is_taken_is_no_constant(self):
        self.check(ALLOCATE, "int on = 0; void ask(int *); ask(&on); if (on) " + READ,
                   "nothing has written")
        self.check(ALLOCATE, "int on = 0; if (on) " + READ)

    def test_a_function_that_main_does_not_reach_is_judged_by_what_it_keeps_to_itself(self):
        library = MAIN.replace("main", "run")
        for main in library, library + "int main() {}":
            with self.subTest(main):
                self.check(ALLOCATE, READ, "nothing has written", main=main)
                self.check(ALLOCATE + UPLOAD, READ, main=main)
                self.check(ALLOCATE + "model = &m;", READ, more="Model *model;", main=main)
        self.check(ALLOCATE, READ, main=library.replace("char **) {\n  Model m;", "Model &m) {"))

    def test_each_file_has_its_own_copy_of_a_device_variable(self):
        use = "__global__ void apply(float *out) { *out = scale; }\n" \
              "void run(float *out) { apply<<<1, 1>>>(out); }\n"
        main = "void run(float *);\nint main() {\n" \
               "  float two = 2, *out; cudaMalloc(&out, 4);\n" \
               "  cudaMemcpyToSymbol(scale, &two, 4); run(out);\n}\n"
        header = '#include "scale.h"\n'
        for declaration, before_use, before_main, is_found in [
                ("__constant__ float scale;", header, header, True),
                ("static __constant__ float scale;", header, header, True),
                ("inline __constant__ float scale;", header, header, False),
                ("extern __constant__ float scale;", "__constant__ float scale;", header, False),
                ("", "__constant__ float scale;", '#include "use.cu"\n', False)]:
            with self.subTest(declaration):
                self.write("scale.h", declaration)
                self.write_program({"use.cu": before_use + use, "main.cu": before_main + main})
                found = self.lint(status=int(is_found)).stdout
                self.assertEqual("each file that includes this has a copy" in found, is_found)

    def test_a_library_can_only_call_a_callable(self):
        self.write("pool.h", "#pragma GCC system_header\ntemplate <class F> void later(F) {}\n"
                             "namespace tbb { template <class F> void parallel_invoke(F) {} }\n")
        more = ('#include "pool.h"\n#include <algorithm>\n'
                "struct Look { Model *m; void operator()(char) {} %s }; char text[2];")
        functor = "std::for_each(text, text + 2, Look{&m});"
        for way, member, message in [
                ("later([&] { return m.host.cells != nullptr; });", "", "nothing has written"),
                ("later([&] { %s });" % UPLOAD, "", None),
                ("later([&] { return m.device.cells; });", "", None),
                ("later([&](auto) { %s });" % UPLOAD, "", None),
                (functor, "", "nothing has written"),
                (functor, "void finish();", None)]:
            with self.subTest(way=way, member=member):
                self.check(ALLOCATE + way, READ, message, more=more % member)
        self.check(ALLOCATE, "tbb::parallel_invoke([&] { %s });" % READ, "nothing has written",
                   header='#include "pool.h"\n')

    def test_the_host_fills_no_device_memory(self):
        setup = "on_host(&m.device.cells); m.device.cells[0] = 1; on_device(&m.device.cells);"
        self.check(setup, READ, "nothing has written that device memory")

    def test_a_host_file_that_names_the_toolkit_by_dash_i(self):
        if not shutil.which("nvcc"):
            self.skipTest("nvcc is missing")
        # The nvcc on PATH may be a script that lies outside its toolkit.
        steps = self.run_command("nvcc", "--dryrun", "-E", "-x", "cu", "/dev/null").output
        toolkit = re.search(r'INCLUDES="-I([^"]+)"', steps)[1]
        source = self.write("host.c", "#include <cuda_runtime.h>\n#include <stdlib.h>\n"
                                      "void f(void) { cudaFree(malloc(4)); }\n")
        self.write("compile_commands.json", json.dumps([{
            "directory": str(self.root), "file": str(source),
            "arguments": ["gcc", f"-I{toolkit}", "-c", str(source)]}]))
        self.assertIn("'cudaFree' cannot free", self.lint(status=1).stdout)


unittest.main()
