version: 1
name: SYCL
namespace: sycl
headers: [sycl/, CL/sycl]
landmarks: [sycl/sycl.hpp]
annotations: {inferred: true}
launchers: [single_task, parallel_for, nd_launch, "*::single_task", "*::parallel_for", "*::parallel_for_work_group"]
serial-launchers: [single_task, "*::single_task"]
immediate-callers: [submit, "*::submit"]
callables: const
asynchronous-launches: true
reduction-advice: "'sycl::reduction', or 'sycl::atomic_ref'"
device-variable-types: [device_global]
functions:
  malloc_device: {does: allocate, memory: device, allocator: sycl, parameters: [count]}
  aligned_alloc_device: {does: allocate, memory: device, allocator: sycl, parameters: [other, count]}
  malloc_shared, malloc_host: {does: allocate, memory: managed, allocator: sycl, parameters: [count]}
  aligned_alloc_shared, aligned_alloc_host: {does: allocate, memory: managed, allocator: sycl, parameters: [other, count]}
  free: {does: free, allocator: sycl}
  queue::memcpy, handler::memcpy: {does: copy, parameters: [to, from, bytes], asynchronous: true}
  queue::memset, handler::memset: {does: copy, parameters: [to, value, bytes], asynchronous: true}
