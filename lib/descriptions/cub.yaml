version: 1
name: CUB
namespace: cub
same-namespaces: [hipcub]
headers: [cub/, hipcub/]
landmarks: [cub/version.cuh, hipcub/hipcub.hpp]
launchers: ["Device*::*"]
callables: mutable
asynchronous-launches: true
device-parameters: [d_*]
input-parameters: [d_in]
storage-parameters: [d_temp_storage]
