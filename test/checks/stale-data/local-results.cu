// A local variable that stands for a kernel's result must be given it.
// RUN: %check
#include <vector>

__global__ void split(const float *in, float *real, float *imaginary);
__global__ void check(const float *in, int *isValid);
void load(std::vector<float> &into);

struct Spectrum {
  float *real, *imaginary;

  float power(const float *in, int n) {
    // note: nothing uses 'imaginary' after this call
    split<<<1, n>>>(in, real, imaginary);
    std::vector<float> re(n), im(n);
    cudaMemcpy(re.data(), real, n * sizeof(float), cudaMemcpyDeviceToHost);
    float sum = 0;
    for (size_t i = 0; i < im.size(); ++i)
      // warning: the host reads 'im', but nothing writes it; copy the device's result to it first
      sum += re[i] * re[i] + im[i] * im[i];
    return sum;
  }
};

bool isValid(const float *in) {
  int verdict, *flag;
  cudaMalloc(&flag, sizeof(int));
  // note: nothing uses 'flag' after this call
  check<<<1, 1>>>(in, flag);
  cudaFree(flag);
  // warning: the host reads 'verdict', but nothing writes it
  return verdict != 0;
}

void count(const float *in, int &total) {
  const size_t bytes = sizeof(int);
  int found = 0, status = 0, *counter;
  cudaMalloc(&counter, bytes);
  cudaMemset(counter, 0, bytes);
  // note: nothing uses 'counter' after this call
  check<<<1, 1>>>(in, counter);
  // warning: the host reads 'found', but nothing writes it
  total += found;
  cudaFree(counter);
  exit(status);
}

// Correct code.

float *scratch, *output;

float setInSomeWay(const float *in, int n) {
  std::vector<float> spelt(n, 0), listed{1, 2}, loaded(n), stored(n), lent(n), visited(n);
  const std::vector<float> constant(n);
  float later, captured;
  split<<<1, n>>>(in, scratch, output);
  load(loaded);
  stored[0] = later = 1;
  float *first = &lent[0];
  *first = 1;
  for (float &x : visited)
    x = 1;
  [&] { captured = 1; }();
  return spelt[0] + listed[0] + loaded[0] + stored[0] + lent[0] + visited[0] + constant[0] + later +
         captured;
}

__global__ void blend(const float *a, const float *b, const float *c, const float *d,
                      const float *e, const float *f, const float *g, const float *h);
float hasOnlyInputs(const float *in, int n) {
  std::vector<float> bias(n);
  blend<<<1, n>>>(in, in, in, in, in, in, scratch, output);
  return bias[0];
}

float addsZeros(const float *in, float *callers, int n) {
  std::vector<float> bias(n), got(n);
  split<<<1, n>>>(in, output, callers);
  cudaMemcpy(got.data(), output, n * sizeof(float), cudaMemcpyDeviceToHost);
  return got[0] + bias[0];
}

bool isClose(const float &a, const float &b);
bool comparesWithZeros(const float *in, int n) {
  std::vector<float> equal(n), near(n), close(n), got(n);
  split<<<1, n>>>(in, output, scratch);
  cudaMemcpy(got.data(), output, n * sizeof(float), cudaMemcpyDeviceToHost);
  return got[0] == equal[0] && near[1] - got[1] < 0.5 && isClose(got[2], close[2]);
}

int catchesNumber(const float *in, void (*verify)()) {
  int *flag;
  cudaMalloc(&flag, sizeof(int));
  try {
    check<<<1, 1>>>(in, flag);
    verify();
  } catch (int code) {
    return code;
  }
  return 0;
}

float readsBeforeTheLaunch(const float *in, int n) {
  std::vector<float> start(n);
  const float first = start[0];
  split<<<1, n>>>(in, scratch, output);
  return first + start[1];
}

// Numbers.

__global__ void integrate(const float *in, double *sum);
__global__ void normalise(float *values, double sum);

double area(const float *in, double width) {
  double total = 0, *sum;
  cudaMalloc(&sum, sizeof(double));
  cudaMemset(sum, 0, sizeof(double));
  // note: nothing uses 'sum' after this call
  integrate<<<1, 8>>>(in, sum);
  // warning: the host reads 'total', but nothing writes it
  total *= width;
  cudaFree(sum);
  return total;
}

void normaliseAll(float *values) {
  double zero = 0, total, *sum;
  cudaMalloc(&sum, sizeof(double));
  cudaMemcpy(sum, &zero, sizeof(double), cudaMemcpyHostToDevice);
  // note: nothing uses 'sum' after this call
  integrate<<<1, 8>>>(values, sum);
  // warning: the host reads 'total', but nothing writes it
  normalise<<<1, 8>>>(values, total);
}

void meansZero(float *values, int n) {
  double offset = 0, *partial;
  cudaMalloc(&partial, n * sizeof(double));
  integrate<<<1, 8>>>(values, partial);
  normalise<<<1, 8>>>(values, offset);
}

int returnsItsStatus(const float *in) {
  int status = 0, *counter;
  cudaMalloc(&counter, sizeof(int));
  check<<<1, 1>>>(in, counter);
  return status;
}

int besideInactiveCode(const float *in) {
  int changes, others, *counter;
  cudaMalloc(&counter, sizeof(int));
  // note: nothing uses 'counter' after this call
  check<<<1, 1>>>(in, counter);
#ifdef COUNTS_OTHERS
  others = 1;
#endif
  // warning: the host reads 'changes', but nothing writes it
  return changes + others;
}

void sumOnDevice(const float *in, float *sum);

float fromHelper(const float *in) {
  float total, *result;
  cudaMalloc(&result, sizeof(float));
  // note: nothing uses 'result' after this
  sumOnDevice(in, result);
  // warning: the host reads 'total', but nothing writes it
  return total;
}

float largest(float *values);

bool helperFetchesItself() {
  float expected = 0, *values;
  cudaMalloc(&values, sizeof(float));
  return largest(values) == expected;
}
