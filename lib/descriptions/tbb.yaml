version: 1
name: oneTBB
namespace: tbb
for-gpu: false
immediate-callers: [parallel_for, parallel_for_each, parallel_invoke, parallel_reduce, isolate,
  "task_arena::execute"]
