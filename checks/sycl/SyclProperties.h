// How the properties of a SYCL kernel reach the runtime, or fail to.
#pragma once

#include "analysis/Launches.h"

namespace gpulambda {

inline constexpr llvm::StringLiteral PropertiesNamespace =
    "sycl::ext::oneapi::experimental";

/// The arguments of a SYCL launch that matter here; null if there is none.
struct SyclLaunch {
  const Launch *Whole = nullptr;
  const Expr *Kernel = nullptr;
  const Expr *Properties = nullptr;
  const Expr *Reduction = nullptr;
};

/// Empty unless \p L launches a SYCL lambda or functor.
std::optional<SyclLaunch> asSyclLaunch(const Launch &L);

/// A member that is meant as "get(properties_tag) const".
struct Getter {
  const CXXMethodDecl *Method = nullptr;
  bool IsNotConst = false;
  bool IsNotPublic = false;
  bool HasWrongTag = false;
  bool TakesMutableReference = false;

  bool isUsable() const {
    return !IsNotConst && !IsNotPublic && !HasWrongTag &&
           !TakesMutableReference;
  }
};

/// The usable one if there is one. Empty if \p Kernel has none at all.
std::optional<Getter> getterOf(const CXXRecordDecl &Kernel);

/// Whether the runtime would find at least one property on \p Kernel.
bool hasProperties(const CXXRecordDecl &Kernel);

/// A kernel with properties that another kernel, which has none, calls.
struct HiddenKernel {
  const CXXRecordDecl *Wrapper;
  const CXXRecordDecl *Inner;
  /// The member or capture that holds it; null if it is made on the spot.
  const ValueDecl *Holder;
};

/// Those that \p Kernel calls. An inner one may be a wrapper in its turn.
SmallVector<HiddenKernel, 1> kernelsHiddenBy(const CXXRecordDecl &Kernel,
                                             const Program &P);

/// Whether these headers are known to ignore get() in a launch with a
/// reduction.
bool reductionDropsProperties(const Program &P);

/// Whether these headers have the class template kernel_function.
bool hasKernelFunction(const Program &P);

} // namespace gpulambda
