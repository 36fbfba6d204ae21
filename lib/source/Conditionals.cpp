#include "source/Conditionals.h"
#include "support/MarkedDecls.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace gpulambda {

/// Projects have switches of their own, such as APP_USE_GPU.
static bool namesBackEnd(StringRef Macro) {
  return llvm::any_of(llvm::split(Macro, '_'), [](StringRef Word) {
    return llvm::is_contained({"CUDA", "CUDACC", "NVCC", "HIP", "HIPCC", "SYCL",
                               "GPU", "OPENACC", "OPENMPTARGET", "DEVICE"},
                              Word);
  });
}

static bool namesNvcc(StringRef Macro) {
  return Macro == "__NVCC__" || Macro == "KOKKOS_COMPILER_NVCC";
}

/// Whether a conditional around \p Inner tests such a macro, in any branch.
static bool isUnder(const Branch *Inner, bool (*IsWanted)(StringRef)) {
  for (; Inner; Inner = Inner->Outer)
    for (const Branch *B = Inner; B; B = B->Next)
      if (!B->ProvidesDefault && llvm::any_of(B->Macros, IsWanted))
        return true;
  return false;
}

bool Conditionals::dependsOnBackEnd(SourceLocation Loc) {
  return Loc.isValid() && isUnder(Text.branchAt(Loc), namesBackEnd);
}

bool Conditionals::testsNvcc(SourceRange Range) {
  const SourceManager &SM = PP.getSourceManager();
  const SourceLocation Begin = SM.getExpansionLoc(Range.getBegin());
  const SourceLocation End = SM.getExpansionLoc(Range.getEnd());
  if (Range.isInvalid() || !SM.isWrittenInSameFile(Begin, End))
    return false;
  return isUnder(Text.branchAt(Begin), namesNvcc) ||
         llvm::any_of(Text.scan(SM.getFileID(Begin)).Branches,
                      [&](const Branch &B) {
                        return Begin < B.Begin && B.Begin < End &&
                               isUnder(&B, namesNvcc);
                      });
}

bool Conditionals::hasOffloadPragma(SourceRange Range) {
  const SourceManager &SM = PP.getSourceManager();
  Range = SM.getExpansionRange(Range).getAsRange();
  const auto &All = Text.scan(SM.getFileID(Range.getBegin())).OffloadPragmas;
  const auto Next = llvm::partition_point(
      All, [&](const Token &T) { return T.getLocation() < Range.getBegin(); });
  return Next != All.end() && Next->getLocation() < Range.getEnd();
}

SourceLocation Conditionals::firstPassDifference(SourceRange Range) {
  const SourceManager &SM = PP.getSourceManager();
  Range = SM.getExpansionRange(Range).getAsRange();
  const auto &All = Text.scan(SM.getFileID(Range.getBegin())).Branches;
  for (auto B = llvm::partition_point(
           All, [&](const Branch &B) { return B.Begin < Range.getBegin(); });
       B != All.end() && B->Begin < Range.getEnd(); ++B)
    if (B->SeenBy != CompilationPass::Both && !isSettled(*B))
      return B->Begin;
  return {};
}

CompilationPass Conditionals::passOf(SourceLocation Loc) {
  CompilationPass Found = CompilationPass::Both;
  for (const Branch *B = Text.branchAt(Loc); B; B = B->Outer)
    if (B->SeenBy != CompilationPass::Both)
      Found = Found == CompilationPass::Both || Found == B->SeenBy
                  ? B->SeenBy
                  : CompilationPass::Unclear;
  return Found;
}

bool Conditionals::hasDeviceBranch(SourceLocation Loc) {
  for (const Branch *B = Text.branchAt(Loc); B; B = B->Outer)
    if (B->SeenBy == CompilationPass::Host && B->HasAlternative)
      return true;
  return false;
}

bool Conditionals::isNamedForDevice(StringRef Name, FileID Id) {
  auto [Names, IsNew] = DeviceNames.try_emplace(Id);
  if (IsNew)
    for (const Token &T : Text.scan(Id).Tokens)
      if (T.is(tok::raw_identifier) &&
          llvm::is_contained(
              {CompilationPass::Device, CompilationPass::Unclear},
              passOf(T.getLocation())))
        Names->second.insert(T.getRawIdentifier());
  return Names->second.contains(Name);
}

bool Conditionals::isArchMacro(StringRef Name) {
  if (Name.contains("IF_TARGET") || Name.contains("IF_ELSE_TARGET") ||
      Name.contains("DISPATCH_TARGET") || Name.contains("IF_ON_HOST"))
    return true;
  // The first entry also ends a macro that names itself.
  if (auto [Entry, IsNew] = ArchMacros.try_emplace(Name); !IsNew)
    return Entry->second;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro || Macro->getDefinitionLoc().isInvalid() ||
      PP.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()))
    return false;
  const SourceLocation Defined = Macro->getDefinitionLoc();
  return ArchMacros[Name] =
             (passOf(Defined) != CompilationPass::Both &&
              !(Arch.isDevicePass() && Arch.affects(Defined))) ||
             llvm::any_of(Macro->tokens(), [&](const Token &T) {
               return T.is(tok::identifier) &&
                      isArchMacro(T.getIdentifierInfo()->getName());
             });
}

/// Whether \p Name is set once and for all, to a literal or to nothing, by the
/// command or the project. Any other macro may follow from __CUDA_ARCH__.
bool Conditionals::isPlainSwitch(StringRef Name) {
  const SourceManager &SM = PP.getSourceManager();
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  // The GPU build of a project may well have other switches than this one.
  if (!PP.getLangOpts().CUDA || !Macro || Macro->isBuiltinMacro() ||
      llvm::any_of(Macro->tokens(), std::mem_fn(&Token::isAnyIdentifier)))
    return false;
  const SourceLocation Loc = Macro->getDefinitionLoc();
  if (SM.isWrittenInCommandLineFile(Loc))
    return true;
  if (SM.isInSystemHeader(Loc))
    return false;
  for (const Branch *B = Text.branchAt(Loc); B; B = B->Outer)
    if (!B->Macros.empty())
      return false;
  return Text.scan(SM.getFileID(Loc)).Definitions.lookup(Name) == 1;
}

bool Conditionals::mayBeHostOnly(const Stmt &S, const FunctionDecl &F) {
  const SourceManager &SM = PP.getSourceManager();
  const SourceLocation Start = SM.getExpansionLoc(F.getLocation());
  for (const Branch *B = Text.branchAt(S.getBeginLoc()); B; B = B->Outer)
    if (!isSettled(*B) &&
        (B->SeenBy != CompilationPass::Both || Arch.decides(*B) ||
         (Start < B->Begin &&
          !llvm::all_of(
              B->Macros, [&](StringRef Name) { return isPlainSwitch(Name); }))))
      return true;
  for (SourceLocation Inner = S.getBeginLoc(); Inner.isMacroID();
       Inner = SM.getImmediateExpansionRange(Inner).getBegin()) {
    const SourceLocation Use = SM.getImmediateExpansionRange(Inner).getBegin();
    if (SM.isMacroArgExpansion(Inner))
      continue;
    SmallString<32> Buffer;
    const StringRef Name = Lexer::getSpelling(SM.getSpellingLoc(Use), Buffer,
                                              SM, PP.getLangOpts());
    // What a library's macro expands to is the library's affair.
    if (isArchMacro(Name) ||
        SM.isInSystemHeader(SM.getSpellingLoc(S.getBeginLoc())))
      return true;
  }
  return false;
}

bool Conditionals::mayDifferOnDevice(const Decl &D) {
  const SourceManager &SM = PP.getSourceManager();
  return llvm::any_of(D.redecls(), [&](const Decl *Declared) {
    const SourceLocation Name = SM.getExpansionLoc(Declared->getLocation());
    if (hasMarker(*Declared, LateDeviceMarker))
      return true;
    if (Name.isInvalid() || SM.isInSystemHeader(Name))
      return false;
    if (passOf(Name) != CompilationPass::Both ||
        (!Arch.isDevicePass() && Arch.isUnderArch(Name)))
      return true;
    return llvm::any_of(Text.tokensLeadingTo(Name), [&](const Token &T) {
      return passOf(T.getLocation()) != CompilationPass::Both ||
             isArchMacro(identifierOf(T));
    });
  });
}

} // namespace gpulambda
