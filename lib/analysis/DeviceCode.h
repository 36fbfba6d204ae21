// The functions that run on the device, and the host's functions that they
// call.
#pragma once

#include "analysis/Launches.h"
#include "ast/CallGraph.h"

namespace gpulambda {

/// A place in the project's code that the device reaches.
struct DeviceSite {
  /// In device code, or the argument that a library's device code uses.
  const Expr *Site = nullptr;
  /// Null if the site is in host code.
  const FunctionDecl *In = nullptr;
  /// Null for device code whose launch is not in sight.
  const Launch *From = nullptr;
};

/// A function or an object that is handed to a library's device code, or that
/// device code names.
struct DeviceUse : DeviceSite {
  const NamedDecl *Subject = nullptr;
};

class DeviceCode {
public:
  explicit DeviceCode(const Program &P);

  /// The project's functions, without a site, each with the first launch that
  /// reaches it.
  ArrayRef<DeviceSite> functions() const { return Functions; }
  /// The calls of functions that only the host can run.
  ArrayRef<DeviceUse> hostCalls() const { return HostCalls; }
  /// The host's addresses of functions that are given to a library.
  ArrayRef<DeviceUse> functionArguments() const { return FunctionArguments; }
  /// The same for objects of std::function.
  ArrayRef<DeviceUse> erasedArguments() const { return ErasedArguments; }

  /// The project's calls that lead to \p Use, the nearest first.
  SmallVector<CallGraph::Edge> routeTo(const DeviceSite &Use) const;
  /// Whether the device pass may lack \p S, which is in \p F.
  bool mayBeHostOnly(const Stmt &S, const FunctionDecl &F) const;

private:
  void walkLaunch(const Launch &L);
  void walkArgument(const Expr &Arg);
  void walkCallable(const CXXRecordDecl &Class, const Expr &Object);
  void walk(const FunctionDecl &F, const Expr *Site = nullptr);
  bool follows(const CallGraph::Edge &Way);
  bool followsFromLibrary(const CallGraph::Edge &Way);
  void findRefusedCalls(const FunctionDecl &F);
  void checkInitialiser(const VarDecl &Var);
  bool isHostOnly(const FunctionDecl &F) const;
  void addHostCall(const Expr &Site, const FunctionDecl *In,
                   const FunctionDecl &Callee);

  const Program &P;
  const Launch *From = nullptr;
  /// By whether nvcc's rules hold.
  CallGraph::Reached Seen[2];
  llvm::DenseSet<const Decl *> Called;
  std::vector<DeviceSite> Functions;
  std::vector<DeviceUse> HostCalls, FunctionArguments, ErasedArguments;
};

/// Whether objects of \p Type hold state that only host code can use.
bool isHostState(QualType Type, const Program &P);

/// Whether a global of \p Type lives on the device without an annotation.
bool isDeviceVariableType(QualType Type, const Program &P);

} // namespace gpulambda
