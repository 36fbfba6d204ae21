#include "libraries/Algorithms.h"
#include "ast/Types.h"
#include "libraries/Handles.h"
#include "libraries/KokkosTraits.h"
#include "libraries/Libraries.h"
#include "clang/Lex/Preprocessor.h"

namespace gpulambda {

using llvm::is_contained;

bool isStandardAlgorithm(const FunctionDecl &F) {
  // With an execution policy it may run on a GPU.
  return topNamespaceOf(&F) == "std" && !isa<CXXMethodDecl>(F) &&
         F.getNumParams() >= 2 &&
         !nameOf(classOf(F.getParamDecl(0)->getType())).ends_with("_policy") &&
         is_contained({"accumulate",     "adjacent_difference",
                       "all_of",         "any_of",
                       "binary_search",  "copy",
                       "copy_if",        "copy_n",
                       "count",          "count_if",
                       "equal",          "exclusive_scan",
                       "fill",           "fill_n",
                       "find",           "find_if",
                       "for_each",       "for_each_n",
                       "generate",       "generate_n",
                       "inclusive_scan", "inner_product",
                       "iota",           "is_sorted",
                       "lower_bound",    "max_element",
                       "min_element",    "minmax_element",
                       "mismatch",       "none_of",
                       "nth_element",    "partial_sort",
                       "partial_sum",    "partition",
                       "reduce",         "remove_if",
                       "replace",        "reverse",
                       "rotate",         "shuffle",
                       "sort",           "stable_sort",
                       "transform",      "transform_reduce",
                       "unique",         "upper_bound"},
                      nameOf(&F));
}

bool thrustUsesGpu(const Program &P) {
  Preprocessor &PP = P.preprocessor();
  const MacroInfo *System =
      PP.getMacroInfo(PP.getIdentifierInfo("THRUST_DEVICE_SYSTEM"));
  return P.context().getLangOpts().CUDA &&
         (!System || System->tokens_empty() ||
          is_contained({"THRUST_DEVICE_SYSTEM_CUDA", "1"},
                       StringRef(PP.getSpelling(System->tokens().front()))));
}

bool isThrustAlgorithm(const FunctionDecl &F) {
  return libraryOf(F) == &Thrust &&
         Thrust.MutabilityIn(F) != Mutability::Unknown;
}

bool unwrapsIterators(const FunctionDecl &F) {
  return is_contained({"copy", "fill", "find", "find_if", "for_each",
                       "inclusive_scan", "lower_bound", "max_element",
                       "min_element", "reduce", "reverse", "sequence",
                       "transform"},
                      nameOf(&F));
}

const CXXRecordDecl *thrustPolicyOf(const Call &C) {
  return C.Args.empty() || topNamespaceOf(C.Callee) != "thrust"
             ? nullptr
             : findBase(classOf(C.Args[0]->getType()), "thrust",
                        "execution_policy_base");
}

bool isRange(const Call &C, const ParmVarDecl &Param) {
  const QualType Type = Param.getType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Type->isObjectPointerType() && handleOf(Class) != Handle::Pointer &&
      !(Class && mayHoldIterators(*Class)))
    return false;
  // An array of pointers, one for each channel, is read on the host.
  if (topNamespaceOf(C.Callee) == "cub")
    return nameOf(&Param).starts_with("d_") &&
           (Class || !Type->getPointeeType()->isPointerType());
  return !is_contained({"init", "value", "val"}, nameOf(&Param).ltrim('_'));
}

RangeAccess accessTo(const Call &C, const ParmVarDecl &Param, bool IsFirst) {
  const StringRef Name = nameOf(C.Callee), Range = nameOf(&Param).ltrim('_');
  if (Range == "result" || Range == "output")
    return {false, true};
  if (!IsFirst || topNamespaceOf(C.Callee) == "cub")
    return {Range == "d_in"};
  // The callable of a transform may ignore what it is given.
  return {is_contained({"accumulate", "all_of", "any_of", "count", "count_if",
                        "equal", "exclusive_scan", "inclusive_scan",
                        "inner_product", "is_sorted", "max_element",
                        "min_element", "minmax_element", "none_of", "reduce",
                        "sort", "stable_sort"},
                       Name),
          is_contained({"fill", "fill_n", "generate", "replace", "reverse",
                        "sequence", "sort", "stable_sort", "tabulate"},
                       Name)};
}

bool isElementType(const Call &C, const CXXRecordDecl &Class) {
  return llvm::any_of(C.Args, [&](const Expr *Arg) {
    const QualType Type = Arg->getType();
    return classOf(Type->isPointerType()
                       ? Type->getPointeeType()
                       : memberType(classOf(Type), "value_type")) == &Class;
  });
}

bool runsCallablesAtOnce(const FunctionDecl &F) {
  return isNamed(&F, "sycl", "submit") || isNamed(&F, "std", "invoke") ||
         isNamed(&F, "Kokkos", "single") || isParallelPattern(F);
}

/// A functor has a call operator for each work tag, often for different spaces.
static bool servesPolicy(const FunctionDecl &Operator, QualType Policy) {
  const CXXRecordDecl *Tag = classOf(memberType(classOf(Policy), "work_tag"));
  const CXXRecordDecl *First =
      Operator.param_empty() ? nullptr
                             : classOf(Operator.getParamDecl(0)->getType());
  return Tag ? First == Tag : !First || topNamespaceOf(First) == "Kokkos";
}

SmallVector<const FunctionDecl *, 2> membersRunBy(const Call &C,
                                                  const CXXRecordDecl &Class) {
  SmallVector<const FunctionDecl *, 2> Members = callOperatorsOf(Class);
  if (isParallelPattern(*C.Callee) && !Class.isLambda() && !C.Args.empty())
    llvm::erase_if(Members, [&](const FunctionDecl *F) {
      return !servesPolicy(*F, policyAndCallable(C).front()->getType());
    });
  // Of several overloads, the library's instance has marked those it calls.
  if (llvm::any_of(Members, std::mem_fn(&Decl::isReferenced)))
    llvm::erase_if(Members, std::not_fn(std::mem_fn(&Decl::isReferenced)));
  if (const Library *Known = libraryOf(*C.Callee); Known && Known->RunsMember)
    for (const CXXMethodDecl *Member : Class.methods())
      if (Known->RunsMember(C, *Member))
        Members.push_back(Member);
  return Members;
}

} // namespace gpulambda
