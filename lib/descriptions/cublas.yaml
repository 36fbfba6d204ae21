version: 1
name: cuBLAS
device-parameters: [A, B, C, AP, x, y]
dimension-parameters: [m, n, k]
output-factors: [beta]
opaque-types: [cublasContext]
functions:
  cublas*: {does: compute}
  # These take host memory too.
  cublasSet*, cublasGet*, cublasXt*: {does: anything}
  # These ignore a matrix whose factor is 0, and are often called so.
  cublas*geam*, cublasLt*: {does: anything}
