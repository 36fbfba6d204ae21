# Raja.cpp tells a launch by its policy.
version: 1
name: RAJA
namespace: RAJA
headers: [RAJA/, camp/]
landmarks: [RAJA/RAJA.hpp, camp/camp.hpp]
has-dependents: true
annotations:
  host-device: [RAJA_HOST_DEVICE]
  device: [RAJA_DEVICE]
launchers: [forall*, kernel*, launch]
callables: const
reduction-advice: "a reducer such as 'RAJA::ReduceSum', or an atomic such as 'RAJA::atomicAdd'"
views: [ViewBase, TypedViewBase]
