// What device code touches that belongs to the host.
#pragma once

#include "analysis/Launches.h"
#include "analysis/Places.h"

namespace gpulambda {

/// Each use has one kind, so that one mistake gives one warning.
enum class UseKind : uint8_t {
  ThisPointer,
  Reference,
  HostPointer,
  /// A host range that is given to an algorithm on the device.
  HostRange,
  HostObject,
  HostGlobal,
  HostVTable,
  /// A function pointer that is a member of an object.
  ErasedCallable,
  FunctionPointer,
  HostCall,
};

struct DeviceUse {
  UseKind Kind;
  /// In device code, or the argument that a library's device code uses.
  const Expr *Site;
  Place What;
  /// The function that is called, or the class of the object.
  const NamedDecl *Subject = nullptr;
  /// Uses of one kind with the same key are one mistake.
  SourceLocation Key;
  /// The frame of the use, whose callers lead through the launch to the host.
  const CallFrame *In = nullptr;
  /// Null for a __device__ lambda whose launch is not in sight.
  const Launch *From = nullptr;
};

class DeviceUses {
public:
  explicit DeviceUses(const Program &P);

  /// The uses of these kinds, in one group for each mistake.
  std::vector<SmallVector<const DeviceUse *, 2>>
  mistakes(ArrayRef<UseKind> Kinds) const;

private:
  std::vector<DeviceUse> All;
};

} // namespace gpulambda
