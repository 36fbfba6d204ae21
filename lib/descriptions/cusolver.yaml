version: 1
name: cuSOLVER
# Not U and V, which a routine may be told to leave alone.
device-parameters: [A, B, S, W, tau, TAU, devIpiv, info, devInfo]
dimension-parameters: [m, n, k, nrhs]
opaque-types: [cusolverDnContext]
functions:
  cusolverDn*: {does: compute}
  # These use no matrix, or take one in host memory too.
  cusolverDn*_bufferSize*, cusolverDnXgeev: {does: anything}
