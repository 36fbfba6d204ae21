// Whether one expression of device code touches something of the host.
#pragma once

#include "analysis/DeviceUses.h"
#include <set>

namespace gpulambda {

class UseJudge {
public:
  UseJudge(const Program &P, std::vector<DeviceUse> &Found)
      : P(P), Values(P.get<Places>()), Guards(P.conditionals()), Found(Found) {}

  /// What follows is the code of \p L; null if the launch is not in sight.
  void setLaunch(const Launch *L) { From = L; }

  /// For any expression but a call of a known function.
  void visit(const Expr &E, const CallFrame &In);
  /// Returns whether the device goes on in the callee's body.
  bool visitCall(const Call &C, const CallFrame &In);
  /// For a call that clang refused, or that it could not instantiate.
  void visitUnresolved(const Expr &E, const CallFrame &In);
  /// For the ranges that the host gives to the algorithm \p L.
  void checkRanges(const Call &L, const CallFrame &Host);

  void add(UseKind Kind, const Expr &Site, const CallFrame &In,
           SourceLocation Key, const Place &What = {},
           const NamedDecl *Subject = nullptr);
  bool isHostOnly(const FunctionDecl &F);
  bool mayBeHostOnly(const Expr &E, const CallFrame &In);
  /// Whether a call of the project's function \p F is recorded already.
  bool hasHostCall(const FunctionDecl &F) const;

private:
  void visitName(const Expr &E, const CallFrame &In);
  void visitIndirectCall(const CallExpr &C, const CallFrame &In);
  void access(const Expr &E, const CallFrame &In);
  /// Records an access to \p What, if that is the host's.
  bool classify(const Place &What, const Expr &Site, const CallFrame &In);

  bool isHostMemory(const Place &What);
  bool isHostState(QualType Type) const;
  bool involvesHostState(const Expr &Site) const;
  /// Whether \p E is evaluated as it is compiled, which nvcc allows.
  bool isFolded(const Expr &E) const;
  /// Whether the host made the object in \p What, or copied its bytes there.
  bool isBuiltOnHost(const Place &What);

  const Program &P;
  Places &Values;
  Conditionals &Guards;
  std::vector<DeviceUse> &Found;
  std::set<std::tuple<UseKind, SourceLocation, SourceLocation>> Seen;
  const Launch *From = nullptr;
};

} // namespace gpulambda
