// To copy an element reads it, and gives its buffer no data.
// RUN: %check
struct Colour {
  float parts[2];
  __device__ Colour(const Colour &other) {
    for (int i = 0; i < 2; ++i)
      // note: read here
      parts[i] = other.parts[i];
  }
};
struct Material {
  Colour tint;
};

__device__ float shade(const Material *materials, int n) {
  if (n)
    return shade(materials, n - 1);
  // note: 'Colour' is called here
  const Colour tint = materials[threadIdx.x].tint;
  return tint.parts[0];
}
// note: 'shade' is called here
__global__ void render(const Material *materials, float *out) { *out = shade(materials, 3); }

int main() {
  Material *materials;
  float *out;
  // note: allocated here, with undefined contents
  cudaMalloc(&materials, 8 * sizeof(Material));
  cudaMalloc(&out, sizeof(float));
  // warning: 'render' reads 'materials', but nothing has written that device memory
  render<<<1, 8>>>(materials, out);
}
