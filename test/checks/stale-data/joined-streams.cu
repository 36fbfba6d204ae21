// A stream that waits for an event does not make the host wait.
// RUN: %check
__global__ void set(int *p) { *p = 1; }

int readAfterJoin(cudaEvent_t done) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int *result;
  cudaMallocManaged(&result, sizeof(int));
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  set<<<1, 1, 0, first>>>(result);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done);
  // warning: the host reads 'result' while the device may still be writing it
  return *result;
}

int readAfterOtherStream(cudaEvent_t done) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int *result;
  cudaMallocManaged(&result, sizeof(int));
  set<<<1, 1, 0, first>>>(result);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done);
  cudaStreamSynchronize(second);
  return *result;
}

static void join(cudaStream_t from, cudaStream_t to, cudaEvent_t done) {
  cudaEventRecord(done, from);
  cudaStreamWaitEvent(to, done);
}
static int finish(cudaStream_t stream, int *result) {
  cudaStreamSynchronize(stream);
  return *result;
}
int readInHelpers(cudaEvent_t done) {
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  int *result;
  cudaMallocManaged(&result, sizeof(int));
  set<<<1, 1, 0, first>>>(result);
  join(first, second, done);
  return finish(second, result);
}

double readAfterPipeline(cudaStream_t *streams, int count, cudaEvent_t done) {
  int *host, *device;
  cudaMallocHost(&host, count * sizeof(int));
  cudaMalloc(&device, count * sizeof(int));
  for (int i = 0; i < count; ++i) {
    cudaStreamWaitEvent(streams[i], done);
    set<<<1, 1, 0, streams[i]>>>(&device[i]);
    // note: this writes it, and is not waited for
    cudaMemcpyAsync(&host[i], &device[i], sizeof(int), cudaMemcpyDeviceToHost, streams[i]);
  }
  // warning: the host reads 'host' while the device may still be writing it
  return host[0];
}
