// Annotations that a build without a GPU defines away, such as KOKKOS_FUNCTION.
#pragma once

#include "ast/ExecutionSpace.h"
#include "ast/Program.h"

namespace gpulambda {

/// Such a macro leaves nothing in the AST, so this reads the text. From when
/// it is made, annotationOf consults it for the functions of its program.
class MacroAnnotations {
public:
  explicit MacroAnnotations(const Program &P);
  ~MacroAnnotations();
  MacroAnnotations(const MacroAnnotations &) = delete;
  MacroAnnotations &operator=(const MacroAnnotations &) = delete;

  /// Null in a CUDA build, and where no GPU is to be assumed.
  static MacroAnnotations *activeIn(const ASTContext &Context);

  const Program &program() const { return P; }
  Annotation of(const FunctionDecl &F);
  /// Whether such a macro stands before \p Var.
  bool marks(const VarDecl &Var);

private:
  /// A macro that annotates, or else the end of a declaration.
  struct Mark {
    unsigned Offset;
    Annotation Meaning;
    bool isBoundary() const { return !Meaning.Host && !Meaning.Device; }
  };

  Annotation meaningOf(StringRef Macro);
  ArrayRef<Mark> marksIn(FileID File);
  /// Those of its file up to \p Loc, and those after it.
  std::pair<ArrayRef<Mark>, ArrayRef<Mark>> marksAround(SourceLocation Loc);
  Annotation before(SourceLocation Name, SourceLocation Start);
  Annotation after(SourceLocation Bracket);
  Annotation ofLambda(const CXXRecordDecl &Closure);

  const Program &P;
  llvm::StringMap<Annotation> Meanings;
  llvm::DenseMap<FileID, std::vector<Mark>> Marks;
  llvm::DenseMap<const FunctionDecl *, Annotation> Known;
};

/// Whether a macro such as KOKKOS_LAMBDA writes the captures of \p Closure.
bool startsWithLibraryMacro(const CXXRecordDecl &Closure,
                            Descriptions Among = builtInDescriptions());

} // namespace gpulambda
