// What the functions of one unit share: sites, symbols and classes.
#pragma once

#include "analysis/Launches.h"
#include "analysis/lowering/Lowering.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace gpulambda {

class UnitBuilder {
public:
  explicit UnitBuilder(const Program &P);

  /// Lowers the functions that \p IsRoot picks, and all that they name.
  void lowerFunctions(llvm::function_ref<bool(const FunctionDecl &)> IsRoot);

  void addFixes(FixSource FixesFor);
  LoweredUnit take() &&;

  /// The symbols by a key that is the same in both passes; None if several have
  /// one key.
  llvm::DenseMap<flow::Key, flow::SymbolId> symbolsByKey();
  const ValueDecl &declarationOf(flow::SymbolId Id) const { return *Named[Id]; }

  const Program &program() const { return P; }
  bool usesKokkos() const { return UsesKokkos; }
  flow::UnitDraft &unit() { return Made.Facts; }

  flow::SiteId site(SourceLocation Loc, StringRef Name = "",
                    flow::Role Is = flow::Role::Plain,
                    flow::SiteId Owner = flow::None);
  SourceLocation locationOf(flow::SiteId Site) const {
    return Site == flow::None ? SourceLocation() : Made.Locations[Site];
  }
  /// The site of \p E, which a fix may edit.
  flow::SiteId fixableSite(const Expr &E, StringRef Name = "");
  /// Its definition, if this unit has one, is lowered in time.
  flow::SymbolId symbol(const ValueDecl &FunctionOrVariable);
  flow::Key keyOf(const NamedDecl &D);
  flow::Key keyOf(QualType Signature) const;

  /// 0 unless \p D is a pointer of the project, in a class or at file scope.
  flow::Key memberKey(const ValueDecl &D);
  /// The same for all the elements of an array of pointers, or of what a
  /// pointer to pointers leads to.
  flow::Key elementKey(const ValueDecl &D);
  /// For \p LValue, which may name either.
  flow::Key keyOfPointer(const Expr &LValue);
  /// Notes that code without facts may write \p D, if it is a member.
  void open(const ValueDecl &D);
  /// The same for the members that \p F names.
  void openMembersIn(const FunctionDecl &F);
  /// The same for those that \p Names may lead to from an object of \p Type.
  void openMembers(QualType Type, const llvm::StringSet<> &Names);
  /// Notes that the callee may write the objects that it is given or returns.
  void addWriter(const Call &C);
  /// The same for the classes in \p Type, and what defines \p Elsewhere.
  void addWriter(const ValueDecl &Elsewhere, QualType Type);
  /// The virtual tables of \p Class, by their offsets in it.
  ArrayRef<std::pair<int64_t, uint32_t>> tablesOf(const CXXRecordDecl &Class);
  /// A table whose one method, of \p Signature, is \p Operator.
  uint32_t tableFor(QualType Signature, const FunctionDecl &Operator);
  /// Notes that objects of \p Type may lie in memory of any space.
  void place(QualType Type);
  /// Null unless \p Site starts device code.
  const Launch *launchAt(const Expr &Site) const {
    return LaunchBySite.lookup(&Site);
  }

private:
  flow::Key registerMember(const ValueDecl &D, unsigned Depth);
  void addGlobals();
  flow::StringId string(StringRef Text);
  flow::SiteId addSite(SourceLocation FileLoc, flow::Site Rest);
  void addTables(const CXXRecordDecl &Class, const CXXRecordDecl &Part,
                 int64_t Offset,
                 SmallVectorImpl<std::pair<int64_t, uint32_t>> &Made);

  const Program &P;
  const bool UsesKokkos = P.isDefined("KOKKOS_FUNCTION");
  LoweredUnit Made;
  llvm::StringMap<flow::StringId> Strings;
  llvm::DenseMap<FileID, flow::StringId> Files;
  llvm::DenseMap<std::tuple<SourceLocation, flow::StringId, unsigned, unsigned>,
                 flow::SiteId>
      Sites;
  llvm::DenseMap<const Decl *, flow::SymbolId> Symbols;
  llvm::DenseMap<const Decl *, flow::Key> Keys;
  llvm::DenseMap<std::pair<const Decl *, unsigned>, flow::Key> MemberKeys;
  std::map<const Decl *, SmallVector<std::pair<int64_t, uint32_t>, 1>> Tables;
  uint32_t TableCount = 0;
  llvm::DenseSet<const Decl *> Placed;
  llvm::DenseSet<std::pair<const Decl *, const Decl *>> Written;
  llvm::DenseSet<flow::SiteId> HasFixes;
  llvm::DenseMap<const Expr *, const Launch *> LaunchBySite;
  /// By their symbols.
  std::vector<const ValueDecl *> Named;
};

} // namespace gpulambda
