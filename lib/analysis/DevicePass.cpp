#include "analysis/DevicePass.h"
#include "analysis/DeviceCode.h"
#include "analysis/NeedlessBodies.h"
#include "ast/ExecutionSpace.h"
#include "source/ProjectFiles.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

/// It may use what only the device pass declares.
static bool isBrokenDeviceCode(const FunctionDecl *F) {
  return (F->isInvalidDecl() ||
          containsStmt(*F, Lambdas::Skip, llvm::IsaPred<RecoveryExpr>)) &&
         isDeviceOnly(*F);
}

static bool isNeededFor(const Program &P) {
  ArchDependence &Arch = P.conditionals().arch();
  if (!P.context().getLangOpts().CUDA || Arch.isDevicePass() ||
      P.context().getDiagnostics().hasFatalErrorOccurred() || !Arch.exists())
    return false;
  if (P.context().getDiagnostics().hasErrorOccurred() &&
      llvm::any_of(P.functions(), isBrokenDeviceCode))
    return true;
  // Another file's kernel may call a function that is not inline.
  return llvm::any_of(
             P.get<DeviceCode>().functions(),
             [&](const DeviceSite &F) { return dependsOnArch(*F.In, P); }) ||
         llvm::any_of(P.functions(), [&](const FunctionDecl *F) {
           return annotationOf(*F).Device && F->isExternallyVisible() &&
                  !F->isInlined() && !F->isTemplated() && dependsOnArch(*F, P);
         });
}

DevicePass::DevicePass(const Program &Host) : Host(Host) {
  if (isNeededFor(Host))
    Parse = DeviceParse::run(Host.context(),
                             [&] { return findNeedlessBodies(Host); });
  if (!Parse || !Parse->context())
    return;
  for (const FileID File : precompiledProjectFiles(Host.preprocessor()))
    HostFiles.try_emplace(Host.sources().getFileEntryForID(File), File);
  Device = std::make_shared<Program>(*Parse->context(), Parse->preprocessor(),
                                     Host.options());
  for (const DeviceParse::Error &E : Parse->errors())
    if (!E.Places.empty())
      ErrorPlaces.push_back(Device->sources().getExpansionLoc(E.Places[0]));
  llvm::sort(ErrorPlaces);
}

bool DevicePass::differs(const FunctionDecl &F) const {
  if (F.isDependentContext() || !dependsOnArch(F, *Device))
    return false;
  const CharSourceRange Text =
      Device->sources().getExpansionRange(writtenForm(F).getSourceRange());
  const auto Next = llvm::lower_bound(ErrorPlaces, Text.getBegin());
  return Next == ErrorPlaces.end() || Text.getEnd() < *Next;
}

SourceLocation DevicePass::inHostPass(SourceLocation Loc) const {
  const SourceManager &From = Parse->preprocessor().getSourceManager();
  SourceManager &To = Host.context().getSourceManager();
  const auto [File, Offset] = From.getDecomposedLoc(From.getFileLoc(Loc));
  OptionalFileEntryRef Entry = From.getFileEntryRefForID(File);
  if (Entry)
    Entry = To.getFileManager().getOptionalFileRef(Entry->getName());
  if (!Entry)
    return {};
  FileID &Same = HostFiles[*Entry];
  // A search for a library's file would load all of a precompiled header's
  // places.
  if (Same.isInvalid() && !From.isInSystemHeader(From.getFileLoc(Loc)))
    Same = To.translateFile(*Entry);
  if (Same.isInvalid())
    Same = To.createFileID(*Entry, To.getLocForStartOfFile(To.getMainFileID()),
                           From.getFileCharacteristic(Loc));
  return To.getComposedLoc(Same, Offset);
}

std::vector<DeviceParse::Error> DevicePass::errors() const {
  std::vector<DeviceParse::Error> All;
  if (Parse)
    All = Parse->errors();
  for (DeviceParse::Error &E : All)
    for (SourceLocation &Place : E.Places)
      Place = inHostPass(Place);
  return All;
}

} // namespace gpulambda
