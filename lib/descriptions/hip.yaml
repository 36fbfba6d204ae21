version: 1
name: HIP
headers: [hip/]
landmarks: [hip/hip_runtime.h]
opaque-types: [ihipStream_t, ihipEvent_t]
functions:
  hipMalloc, hipMallocAsync, hipMallocFromPoolAsync: {does: allocate, memory: device, allocator: runtime, parameters: [result, bytes]}
  hipMallocPitch: {does: allocate, memory: device, allocator: runtime, parameters: [result, pitch, row, rows]}
  hipMalloc3D: {does: allocate, memory: device, allocator: runtime, parameters: [result]}
  hipMallocManaged: {does: allocate, memory: managed, allocator: runtime, parameters: [result, bytes]}
  hipHostMalloc, hipMallocHost, hipHostAlloc: {does: allocate, memory: managed, allocator: pinned, parameters: [result, bytes]}
  hipHostGetDevicePointer: {does: allocate, memory: managed, parameters: [result, same]}
  hipStreamCreate, hipStreamCreateWithFlags, hipStreamCreateWithPriority: {does: allocate, parameters: [result, flags]}
  hipMallocArray, hipMalloc3DArray: {does: allocate, allocator: array, parameters: [result]}
  hipFreeArray: {does: free, allocator: array}
  hipFree, hipFreeAsync: {does: free, allocator: runtime}
  hipHostFree, hipFreeHost: {does: free, allocator: pinned}
  hipMemcpy, hipMemcpyWithStream: {does: copy, parameters: [to, from, bytes, kind]}
  hipMemcpyAsync: {does: copy, parameters: [to, from, bytes, kind, stream], asynchronous: true}
  hipMemcpy2D: {does: copy, parameters: [to, to-pitch, from, from-pitch, bytes, rows, kind]}
  hipMemcpy2DAsync: {does: copy, parameters: [to, to-pitch, from, from-pitch, bytes, rows, kind, stream], asynchronous: true}
  hipMemcpyPeer: {does: copy, parameters: [to, other, from, other, bytes]}
  hipMemcpyPeerAsync: {does: copy, parameters: [to, other, from, other, bytes, stream], asynchronous: true}
  hipMemcpyToSymbol: {does: copy, parameters: [to-symbol, from, bytes, offset, kind]}
  hipMemcpyToSymbolAsync: {does: copy, parameters: [to-symbol, from, bytes, offset, kind, stream], asynchronous: true}
  hipMemcpyFromSymbol: {does: copy, parameters: [to, from-symbol, bytes, offset, kind]}
  hipMemcpyFromSymbolAsync: {does: copy, parameters: [to, from-symbol, bytes, offset, kind, stream], asynchronous: true}
  hipMemset: {does: copy, direction: host-to-device, parameters: [to, value, bytes]}
  hipMemsetAsync: {does: copy, direction: host-to-device, parameters: [to, value, bytes, stream], asynchronous: true}
  hipMemset2D: {does: copy, direction: host-to-device, parameters: [to, to-pitch, value, bytes, rows]}
  hipMemset2DAsync: {does: copy, direction: host-to-device, parameters: [to, to-pitch, value, bytes, rows, stream], asynchronous: true}
  hipLaunchKernel, hipLaunchCooperativeKernel: {does: launch, parameters: [kernel, grid, block, arguments, shared, stream]}
  hipLaunchKernelExC: {does: launch, parameters: [other, kernel, arguments]}
  hipLaunchKernelEx: {does: launch, parameters: [other, kernel]}
  hipGraphLaunch: {does: run-graph}
  hipStreamSynchronize: {does: wait, parameters: [stream]}
  hipStreamWaitEvent: {does: join-streams}
  hipCreateTextureObject: {does: bind-texture, parameters: [other, resource]}
  hipGetSymbolAddress: {does: locate-symbol}
  hipPointerGetAttributes: {does: inspect}
  hipMemPrefetchAsync, hipMemAdvise, hipStreamAttachMemAsync, hipEventRecord: {does: nothing}
  hipGetLastError, hipPeekAtLastError, hipGetErrorString, hipGetErrorName: {does: nothing}
  hipMemcpyHtoD: {does: copy, direction: host-to-device, parameters: [to, from, bytes]}
  hipMemcpyDtoH: {does: copy, direction: device-to-host, parameters: [to, from, bytes]}
  hipHostRegister: {does: register}
  hipHostUnregister: {does: unregister}
  hipSetDevice, hipGetDevice, hipGetDeviceCount, hipMemGetInfo: {does: exchange}
  hipEventCreate, hipEventCreateWithFlags, hipEventElapsedTime, hipEventDestroy, hipStreamDestroy: {does: exchange}
  hipGraphAdd*: {does: exchange}
  hip*: {does: anything}
