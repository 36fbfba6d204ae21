version: 1
name: CUDA
opaque-types: [CUstream_st, CUevent_st, CUgraph_st, CUgraphExec_st, cudaGraphicsResource, cudaArray]
opaque-memory: [cudaArray]
number-types: [__half, __half2, __nv_bfloat16, __nv_bfloat162, __nv_fp8*]
functions:
  cudaMalloc, cudaMallocAsync, cudaMallocFromPoolAsync: {does: allocate, memory: device, allocator: runtime, parameters: [result, bytes]}
  cudaMallocPitch: {does: allocate, memory: device, allocator: runtime, parameters: [result, pitch, row, rows]}
  cudaMalloc3D: {does: allocate, memory: device, allocator: runtime, parameters: [result]}
  cudaMallocManaged: {does: allocate, memory: managed, allocator: runtime, parameters: [result, bytes]}
  cudaMallocHost, cudaHostAlloc, cuMemAllocHost_v2, cuMemHostAlloc: {does: allocate, memory: managed, allocator: pinned, parameters: [result, bytes]}
  cudaHostGetDevicePointer: {does: allocate, memory: managed, parameters: [result, same]}
  cudaStreamCreate, cudaStreamCreateWithFlags, cudaStreamCreateWithPriority: {does: allocate, parameters: [result, flags]}
  cudaMallocArray, cudaMalloc3DArray: {does: allocate, memory: device, allocator: array, parameters: [result]}
  cudaFreeArray: {does: free, allocator: array}
  cudaFree, cudaFreeAsync: {does: free, allocator: runtime}
  cudaFreeHost, cuMemFreeHost: {does: free, allocator: pinned}
  cudaMemcpy: {does: copy, parameters: [to, from, bytes, kind]}
  cudaMemcpyAsync: {does: copy, parameters: [to, from, bytes, kind, stream], asynchronous: true}
  cudaMemcpy2D: {does: copy, parameters: [to, to-pitch, from, from-pitch, bytes, rows, kind]}
  cudaMemcpy2DAsync: {does: copy, parameters: [to, to-pitch, from, from-pitch, bytes, rows, kind, stream], asynchronous: true}
  cudaMemcpyPeer: {does: copy, parameters: [to, other, from, other, bytes]}
  cudaMemcpyPeerAsync: {does: copy, parameters: [to, other, from, other, bytes, stream], asynchronous: true}
  cudaMemcpyToSymbol: {does: copy, parameters: [to-symbol, from, bytes, offset, kind]}
  cudaMemcpyToSymbolAsync: {does: copy, parameters: [to-symbol, from, bytes, offset, kind, stream], asynchronous: true}
  cudaMemcpyFromSymbol: {does: copy, parameters: [to, from-symbol, bytes, offset, kind]}
  cudaMemcpyFromSymbolAsync: {does: copy, parameters: [to, from-symbol, bytes, offset, kind, stream], asynchronous: true}
  cudaMemset: {does: copy, direction: host-to-device, parameters: [to, value, bytes]}
  cudaMemsetAsync: {does: copy, direction: host-to-device, parameters: [to, value, bytes, stream], asynchronous: true}
  cudaMemset2D: {does: copy, direction: host-to-device, parameters: [to, to-pitch, value, bytes, rows]}
  cudaMemset2DAsync: {does: copy, direction: host-to-device, parameters: [to, to-pitch, value, bytes, rows, stream], asynchronous: true}
  cudaLaunchKernel, cudaLaunchCooperativeKernel: {does: launch, parameters: [kernel, grid, block, arguments, shared, stream]}
  cudaLaunchKernelExC: {does: launch, parameters: [other, kernel, arguments]}
  cudaLaunchKernelEx: {does: launch, parameters: [other, kernel]}
  cudaDeviceReset, cudaThreadExit: {does: reset}
  cudaGraphLaunch: {does: run-graph}
  cudaStreamSynchronize: {does: wait, parameters: [stream]}
  cudaStreamWaitEvent: {does: join-streams}
  cudaCreateTextureObject: {does: bind-texture, parameters: [other, resource]}
  cudaGetSymbolAddress: {does: locate-symbol}
  cudaPointerGetAttributes: {does: inspect}
  cudaMemPrefetchAsync, cudaMemAdvise, cudaStreamAttachMemAsync: {does: nothing}
  cudaEventRecord: {does: record, parameters: [event, stream]}
  cudaEventElapsedTime: {does: time, parameters: [other, other, event]}
  cudaGetLastError, cudaPeekAtLastError, cudaGetErrorString, cudaGetErrorName: {does: nothing}
  cudaHostRegister, cuMemHostRegister, cuMemHostRegister_v2: {does: register}
  cudaHostUnregister, cuMemHostUnregister: {does: unregister}
  cudaSetDevice, cudaGetDevice, cudaGetDeviceCount, cudaMemGetInfo: {does: exchange}
  cudaEventCreate, cudaEventCreateWithFlags, cudaEventDestroy, cudaStreamDestroy: {does: exchange}
  cudaGetDeviceProperties*, cudaDeviceGetAttribute, cudaDeviceGetLimit, cudaFuncGetAttributes: {does: exchange}
  cudaFuncSetAttribute, cudaOccupancy*: {does: exchange}
  cudaGraphAdd*: {does: exchange}
  cuda*: {does: anything}
  __ldg, __ldca, __ldcg, __ldcs, __ldcv, __ldlu, atomic*, __nv_atomic_*: {does: access, dereferences: 1}
  __stcg, __stcs, __stwb, __stwt, nvcuda::wmma::store_matrix_sync: {does: access, dereferences: 1, parameters: [to]}
  nvcuda::wmma::load_matrix_sync: {does: access, dereferences: 2}
