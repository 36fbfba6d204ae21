// RUN: %check
template <class F>
struct Job {
  F body;
  __device__ void step(int i) const {
    // note: the lambda is called as const here
    body(i);
  }
};
template <class F>
__device__ void apply(const Job<F> &job) {
  // note: the lambda is called as const here
  job.body(0);
}
template <class F>
__global__ void throughMethod(Job<F> job) { job.step(0); }
template <class F>
__global__ void throughReference(Job<F> job) { apply(job); }
template <class F>
__global__ void directly(Job<F> job) { job.body(0); }

void start(int *out, int seed) {
  // warning: this lambda is 'mutable', but is called as const
  auto one = [=] __device__(int i) mutable { out[i] = ++seed; };
  throughMethod<<<1, 1>>>(Job<decltype(one)>{one});
  // warning: this lambda is 'mutable', but is called as const
  auto two = [=] __device__(int i) mutable { out[i] = ++seed; };
  throughReference<<<1, 1>>>(Job<decltype(two)>{two});
  auto three = [=] __device__(int i) mutable { out[i] = ++seed; };
  directly<<<1, 1>>>(Job<decltype(three)>{three});
}
