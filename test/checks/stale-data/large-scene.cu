// A kernel that uses more buffers than a summary keeps.
// RUN: %check
#define TEN(F, N) F(N##0) F(N##1) F(N##2) F(N##3) F(N##4) F(N##5) F(N##6) F(N##7) F(N##8) F(N##9)
#define ALL(F) TEN(F, 1) TEN(F, 2) TEN(F, 3) TEN(F, 4) TEN(F, 5) TEN(F, 6) TEN(F, 7) TEN(F, 8) TEN(F, 9)
#define DECLARE(N) float *layer##N;
#define CLEAR(N) scene->layer##N[0] = 0;

struct Scene {
  ALL(DECLARE)
};

__global__ void render(float *image, Scene *scene) {
  ALL(CLEAR)
  image[threadIdx.x] = 1;
}

float corner(Scene *scene) {
  float *image;
  cudaMallocManaged(&image, 8 * sizeof(float));
  // note: this writes it, and is not waited for
  // note: wait for the device after this
  render<<<1, 8>>>(image, scene);
  // warning: the host reads 'image' while the device may still be writing it
  return image[0];
}
