#include "ast/Types.h"
#include "libraries/Views.h"
#include "clang/AST/ASTContext.h"

namespace gpulambda {

std::optional<unsigned> matxTensorRank(QualType Type) {
  const CXXRecordDecl *Tensor = findBase(classOf(Type), "matx", "tensor_t");
  if (!Tensor)
    Tensor = findBase(classOf(Type), "matx", "tensor_impl_t");
  const auto Args = argumentsOf(Tensor);
  if (Args.size() < 2 || Args[1].getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Args[1].getAsIntegral().getZExtValue();
}

bool hasMatXDeviceView(QualType Type) {
  const CXXRecordDecl *View =
      isNamed(classOf(Type), "matx", "tensor_t")
          ? findBase(classOf(Type), "matx", "tensor_impl_t")
          : nullptr;
  return View && !View->getEnclosingNamespaceContext()
                      ->lookup(&View->getASTContext().Idents.get("base_type_t"))
                      .empty();
}

/// The elements of {a, b}, given as an array or as a class that wraps one.
static ArrayRef<Expr *> elementsOf(const Expr *Arg) {
  const auto *List = dyn_cast<InitListExpr>(stripCopies(Arg));
  if (List && List->getNumInits() == 1 && isa<InitListExpr>(List->getInit(0)))
    List = cast<InitListExpr>(List->getInit(0));
  return List && !List->hasArrayFiller() ? List->inits() : ArrayRef<Expr *>();
}

static std::optional<int64_t> dropMarker(const FunctionDecl &Slicer) {
  const DeclContext *Namespace = Slicer.getEnclosingNamespaceContext();
  for (const NamedDecl *D :
       Namespace->lookup(&Slicer.getASTContext().Idents.get("matxDropDim"))) {
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D))
      return Enumerator->getInitVal().getExtValue();
    if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->evaluateValue())
      return Var->evaluateValue()->getInt().getExtValue();
  }
  return std::nullopt;
}

/// The N of slice<N>, which is the rank of the source unless it is given.
static unsigned statedRank(const FunctionDecl &Slicer, unsigned SourceRank) {
  if (const TemplateArgumentList *Args = Slicer.getTemplateSpecializationArgs())
    for (const TemplateArgument &Arg : Args->asArray())
      if (Arg.getKind() == TemplateArgument::Integral)
        return Arg.getAsIntegral().getZExtValue();
  return SourceRank;
}

std::optional<Slice> asMatXSlice(const Expr &E, const ASTContext &Context) {
  std::optional<Call> C = asCall(E);
  if (!C || !(isNamed(C->Callee, "matx", "slice") ||
              isNamed(C->Callee, "matx", "Slice")))
    return std::nullopt;
  if (C->Object)
    C->Args.insert(C->Args.begin(), C->Object);
  const std::optional<int64_t> Drop = dropMarker(*C->Callee);
  if (C->Args.size() < 3 || !Drop || elementsOf(C->Args[2]).empty())
    return std::nullopt;

  Slice Result{&E, "slice", C->Args[0], C->Args[0]->getType()};
  Result.Broadcasts = true;
  append_range(Result.Args, elementsOf(C->Args[2]));
  Result.SourceRank = Result.Args.size();
  Result.StatedRank = statedRank(*C->Callee, Result.SourceRank);
  unsigned MayDrop = 0;
  for (auto [Index, End] : llvm::enumerate(Result.Args)) {
    Expr::EvalResult Value;
    if (End->isValueDependent() || !End->EvaluateAsInt(Value, Context))
      MayDrop += !isa<BinaryOperator>(End->IgnoreParenImpCasts());
    else if (Value.Val.getInt() == *Drop)
      Result.Dropped.push_back(Index);
  }
  // A variable may hold the marker.
  if (Result.rank() > *Result.StatedRank &&
      Result.rank() - MayDrop <= *Result.StatedRank)
    return std::nullopt;
  return Result;
}

} // namespace gpulambda
