// A kernel's own constant rules out the branch that reads unwritten memory.
// RUN: %check
struct Worker {
  float *time;
  int rounds;
};

__device__ void profile(Worker *worker) { worker->time[0] += 1; }

__global__ void work(Worker *workers) {
  int isProfiled = 0;
  if (isProfiled == 1)
    profile(workers + threadIdx.x);
  else
    workers[threadIdx.x].rounds = 0;
}

int main() {
  Worker workers[3], *onDevice;
  for (int i = 0; i < 3; ++i)
    cudaMalloc(&workers[i].time, sizeof(float));
  cudaMalloc(&onDevice, sizeof workers);
  cudaMemcpy(onDevice, workers, sizeof workers, cudaMemcpyHostToDevice);
  work<<<1, 3>>>(onDevice);
}
