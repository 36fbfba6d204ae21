// RUN: %exits 1 gpu-lambda-tidy %s | FileCheck %s --check-prefix=PLAIN
// RUN: %exits 1 gpu-lambda-tidy %s --config='{CheckOptions: {gpu-lambda.Launchers: "app::spawn", gpu-lambda.HostOnlyTypes: "app::Logger"}}' | FileCheck %s --check-prefix=NAMED
// RUN: gpu-lambda-tidy %s --config='{CheckOptions: {gpu-lambda.DeviceAllocators: "::app::pin"}}'
// RUN: gpu-lambda-tidy %s --config='{CheckOptions: {gpu-lambda.PageableMemory: true}}'
namespace app {
template <class F>
void spawn(F) {}
void pin(void *);
struct Logger {
  int level;
};
} // namespace app

__global__ void fill(float *out) { *out = 1; }

void options(app::Logger logger) {
  float *heap = new float;
  app::pin(heap);
  fill<<<1, 1>>>(heap);
  app::spawn([=] __host__ __device__ { return logger.level; });
}
// PLAIN: [gpu-lambda-host-pointer]
// PLAIN: 1 finding,
// NAMED: device code uses a 'app::Logger'
