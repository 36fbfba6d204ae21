#include "analysis/lowering/UnitBuilder.h"
#include "analysis/lowering/FunctionLowering.h"
#include "ast/ExecutionSpace.h"
#include "ast/Layout.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace gpulambda {

using namespace flow; // NOLINT(google-build-using-namespace)

UnitBuilder::UnitBuilder(const Program &P) : P(P) {
  for (const Launch &L : P.get<Launches>().all())
    LaunchBySite[L.Site] = &L;
}

void UnitBuilder::lowerFunctions(
    llvm::function_ref<bool(const FunctionDecl &)> IsRoot) {
  for (const FunctionDecl *F : P.functions())
    if (IsRoot(*F))
      symbol(*F);
  if (!unit().Notes.IsDevicePass)
    addGlobals();
  for (SymbolId Id = 0; Id < Named.size(); ++Id)
    lowerDefinition(*Named[Id], Id, *this);
}

void UnitBuilder::addGlobals() {
  for (const Decl *D : P.globals())
    if (const auto *Var = dyn_cast<VarDecl>(D);
        Var && !Var->isTemplated() && !Var->isConstexpr() &&
        Var->isThisDeclarationADefinition())
      symbol(*Var);
}

LoweredUnit UnitBuilder::take() && {
  unit().Notes.HasPageableMemory = P.options().PageableMemory;
  unit().Notes.HasHipRuntime = P.dialect().HasHipRuntime;
  unit().Notes.HasPerThreadStream =
      P.isDefined("CUDA_API_PER_THREAD_DEFAULT_STREAM");
  unit().Notes.IsIncomplete |=
      P.context().getDiagnostics().hasUncompilableErrorOccurred();
  unit().Notes.Start = addSite(
      P.sources().getLocForStartOfFile(P.sources().getMainFileID()), {});
  unit().Notes.Reached = P.reached();
  return std::move(Made);
}

llvm::DenseMap<Key, SymbolId> UnitBuilder::symbolsByKey() {
  llvm::DenseMap<Key, SymbolId> Found;
  for (auto [Id, D] : llvm::enumerate(Named)) {
    // Two lambdas of an inline function may have one USR.
    const Key Offset =
        isLambdaCallOperator(dyn_cast<DeclContext>(D))
            ? P.sources().getDecomposedExpansionLoc(D->getLocation()).second
            : 0;
    if (const auto [Entry, IsNew] = Found.try_emplace(keyOf(*D) + Offset, Id);
        !IsNew)
      Entry->second = None;
  }
  return Found;
}

StringId UnitBuilder::string(StringRef Text) {
  if (Text.empty())
    return 0;
  std::vector<char> &All = unit().Strings;
  const auto [Entry, IsNew] = Strings.try_emplace(Text, All.size());
  if (IsNew) {
    append_range(All, Text);
    All.push_back('\0');
  }
  return Entry->second;
}

SiteId UnitBuilder::addSite(SourceLocation FileLoc, Site Rest) {
  const SourceManager &SM = P.sources();
  const auto [File, Offset] = SM.getDecomposedLoc(FileLoc);
  const auto [Known, IsNew] = Files.try_emplace(File);
  if (const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
      IsNew && Entry) {
    SmallString<128> Path(Entry->getName());
    SM.getFileManager().makeAbsolutePath(Path);
    // After a link, ".." does not undo the component before it.
    if (llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true) &&
        SM.getFileManager().getOptionalFileRef(Path) != Entry)
      Path = SM.getFileManager().getCanonicalName(*Entry);
    Path.push_back('\0');
    Known->second = string((Path + Entry->getName()).str());
  }
  if (!Known->second)
    return None;
  Rest.File = Known->second;
  Rest.Offset = Offset;
  Rest.IsInSystemHeader = SM.isInSystemHeader(FileLoc);
  unit().Sites.push_back(Rest);
  Made.Locations.push_back(FileLoc);
  return unit().Sites.size() - 1;
}

SiteId UnitBuilder::site(SourceLocation Loc, StringRef Name, Role Is,
                         SiteId Owner) {
  if (Loc.isInvalid())
    return None;
  Site New{0, 0, string(Name), Is, false, false, Owner};
  const auto [Known, IsNew] =
      Sites.try_emplace({Loc, New.Name, unsigned(Is), Owner}, None);
  if (!IsNew)
    return Known->second;
  const SourceManager &SM = P.sources();
  const SourceLocation Shown = SM.getFileLoc(Loc);
  for (const SourceLocation Other :
       {SM.getSpellingLoc(Loc), SM.getExpansionLoc(Loc)})
    if (Other != Shown && !SM.isInSystemHeader(Other)) {
      Site Part;
      Part.Spelling = New.Spelling;
      New.Spelling = addSite(Other, Part);
    }
  return Known->second = addSite(Shown, New);
}

SiteId UnitBuilder::fixableSite(const Expr &E, StringRef Name) {
  const SiteId Id = site(E.getBeginLoc(), Name);
  if (Id != None && HasFixes.insert(Id).second)
    Made.Fixable.emplace_back(Id, &E);
  return Id;
}

void UnitBuilder::addFixes(FixSource FixesFor) {
  const SourceManager &SM = P.sources();
  // The names that fixes make up are numbered in the order of the source.
  llvm::stable_sort(Made.Fixable, [](const auto &A, const auto &B) {
    return A.second->getBeginLoc() < B.second->getBeginLoc();
  });
  for (const auto &[For, E] : Made.Fixable) {
    for (const auto &[Number, Hints] : FixesFor(*E))
      for (const FixItHint &Hint : Hints) {
        const CharSourceRange Range = Lexer::makeFileCharRange(
            Hint.RemoveRange, SM, P.context().getLangOpts());
        unit().Edits.push_back({For, Number, site(Range.getBegin()),
                                SM.getFileOffset(Range.getEnd()) -
                                    SM.getFileOffset(Range.getBegin()),
                                string(Hint.CodeToInsert),
                                string(Hints.Doubt)});
      }
  }
  llvm::stable_sort(unit().Edits,
                    [](const Edit &A, const Edit &B) { return A.For < B.For; });
}

Key UnitBuilder::keyOf(const NamedDecl &D) {
  const auto [Known, IsNew] = Keys.try_emplace(D.getCanonicalDecl());
  SmallString<128> Usr;
  // The top bit stays free, since DenseMap keeps the largest keys for itself.
  if (IsNew && !index::generateUSRForDecl(D.getCanonicalDecl(), Usr))
    Known->second = llvm::xxh3_64bits(Usr) >> 2;
  return Known->second;
}

/// Whether another unit may define \p D, or use the definition of this one.
static bool isShared(const ValueDecl &D) {
  if (const auto *Var = dyn_cast<VarDecl>(&D); Var && Var->isStaticLocal())
    return enclosingFunction(*Var) &&
           enclosingFunction(*Var)->isExternallyVisible();
  const auto *F = dyn_cast<FunctionDecl>(&D);
  const FunctionDecl *Definition = F ? F->getDefinition() : nullptr;
  return D.isExternallyVisible() &&
         !(Definition && (Definition->isInlined() ||
                          Definition->getTemplateSpecializationKind() ==
                              TSK_ImplicitInstantiation));
}

static bool isDefinedForDevice(const ValueDecl &D) {
  const auto *Var = dyn_cast<VarDecl>(&D);
  return Var && Var->isFileVarDecl() && Var->getDefinition() &&
         livesOnDevice(*Var) && !Var->getDefinition()->isInline() &&
         !Var->getTemplateSpecializationKind();
}

SymbolId UnitBuilder::symbol(const ValueDecl &D) {
  const auto [Known, IsNew] =
      Symbols.try_emplace(D.getCanonicalDecl(), Named.size());
  const SymbolId Id = Known->second;
  if (IsNew) {
    Named.push_back(&D);
    unit().Symbols.push_back({isShared(D) ? keyOf(D) : 0,
                              string(displayName(D)), isa<VarDecl>(D),
                              isLibraryCode(D), isDefinedForDevice(D)});
  }
  return Id;
}

void UnitBuilder::addTables(
    const CXXRecordDecl &Class, const CXXRecordDecl &Part, int64_t Offset,
    SmallVectorImpl<std::pair<int64_t, uint32_t>> &All) {
  if (!Part.isPolymorphic())
    return;
  // A class shares its table with its first base.
  if (All.empty() || All.back().first != Offset)
    All.emplace_back(Offset, TableCount++);
  const uint32_t Table = All.back().second;
  for (const CXXMethodDecl *Method : Part.methods()) {
    const CXXMethodDecl *Final =
        Method->isVirtual() && !isa<CXXDestructorDecl>(Method)
            ? Method->getCorrespondingMethodInClass(&Class)
            : nullptr;
    if (!Final || Final->isPureVirtual())
      continue;
    const std::optional<int64_t> Own = offsetOfBase(Class, *Final->getParent());
    if (Own && !isLibraryCode(*Final))
      unit().Overrides.push_back(
          {keyOf(*Method), Table, symbol(*Final), *Own - Offset});
    else if (!isLibraryCode(*Method))
      unit().Overrides.push_back({keyOf(*Method), Table});
  }
  for (const auto &[Base, Within] : basesOf(Part))
    addTables(Class, *Base, Offset + Within, All);
}

ArrayRef<std::pair<int64_t, uint32_t>>
UnitBuilder::tablesOf(const CXXRecordDecl &Class) {
  const auto [Known, IsNew] = Tables.try_emplace(&Class);
  if (!IsNew)
    return Known->second;
  addTables(Class, Class, 0, Known->second);
  // The place of a virtual base is not followed, so its methods are unseen
  // code.
  for (const CXXBaseSpecifier &Base : Class.vbases())
    findInHierarchy(classOf(Base.getType()), [&](const CXXRecordDecl &Part) {
      for (const CXXMethodDecl *Method : Part.methods())
        if (Method->isVirtual() && !isLibraryCode(*Method))
          unit().Overrides.push_back({keyOf(*Method), TableCount++});
      return false;
    });
  return Known->second;
}

Key UnitBuilder::keyOf(QualType Signature) const {
  SmallString<128> Usr;
  index::generateUSRForType(Signature.getCanonicalType(), P.context(), Usr);
  return llvm::xxh3_64bits(Usr) >> 2;
}

uint32_t UnitBuilder::tableFor(QualType Signature,
                               const FunctionDecl &Operator) {
  unit().Overrides.push_back({keyOf(Signature), TableCount, symbol(Operator)});
  return TableCount++;
}

void UnitBuilder::place(QualType Type) {
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr
                    : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || isLibraryCode(*Class) ||
      !Placed.insert(Class->getCanonicalDecl()).second)
    return;
  unit().PlacedClasses.push_back(keyOf(*Class));
  for (const CXXBaseSpecifier &Base : Class->bases())
    place(Base.getType());
  for (const FieldDecl *Field : Class->getDefinition()->fields())
    place(Field->getType());
}

} // namespace gpulambda
