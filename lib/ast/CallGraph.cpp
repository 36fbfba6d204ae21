#include "ast/CallGraph.h"

namespace gpulambda {

static const FunctionDecl *definitionOf(const FunctionDecl &F) {
  return F.getDefinition() ? F.getDefinition() : F.getCanonicalDecl();
}

CallGraph::CallGraph(const Program &P) : P(P) {
  for (const CXXRecordDecl *Class : P.classes())
    if (Class->isPolymorphic() && !Class->isDependentContext())
      for (const CXXMethodDecl *Method : Class->methods())
        addOverride(*Method, *Method);
}

void CallGraph::addOverride(const CXXMethodDecl &Base,
                            const CXXMethodDecl &Method) {
  for (const CXXMethodDecl *Further : Base.overridden_methods()) {
    Overrides[Further->getCanonicalDecl()].push_back(&Method);
    addOverride(*Further, Method);
  }
}

ArrayRef<CallGraph::Edge> CallGraph::edgesOf(const FunctionDecl &F) {
  const auto [Entry, IsNew] = Edges.try_emplace(&F);
  std::vector<Edge> &Found = Entry->second;
  if (!IsNew)
    return Found;
  llvm::SmallPtrSet<const Stmt *, 16> Called;
  forEachEvaluatedStmt(F, Lambdas::Skip, [&](const Stmt &S) {
    const auto Add = [&](const FunctionDecl *Callee, Kind Is) {
      Found.push_back({&F, cast<Expr>(&S), definitionOf(*Callee), Is});
    };
    if (const std::optional<Call> C = asCall(S)) {
      Add(C->Callee, Kind::Call);
      if (const auto *Written = dyn_cast<CallExpr>(&S))
        Called.insert(Written->getCallee()->IgnoreParenImpCasts());
      if (const CXXMethodDecl *Virtual = dispatchedMethod(*C))
        for (const CXXMethodDecl *Method :
             Overrides.lookup(Virtual->getCanonicalDecl()))
          Add(Method, Kind::Override);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      if (!P.variableInitialisedBy(*Lambda))
        for (const FunctionDecl *Body :
             callOperatorsOf(*Lambda->getLambdaClass()))
          Add(Body, Kind::Lambda);
    } else if (isa<DeclRefExpr, MemberExpr>(S) && !Called.contains(&S)) {
      if (const auto *Named = dyn_cast_or_null<FunctionDecl>(
              cast<Expr>(S).getReferencedDeclOfCallee()))
        Add(Named, Kind::Address);
    }
  });
  return Found;
}

void CallGraph::walk(const Edge &Start, Reached &Seen,
                     llvm::function_ref<bool(const Edge &)> Follow) {
  // Not recursive: a chain of calls may be deeper than the stack.
  SmallVector<ArrayRef<Edge>, 16> Stack;
  const auto Enter = [&](const Edge &Way) {
    const FunctionDecl *F = definitionOf(*Way.Callee);
    if (Seen.insert({F, Way}).second)
      Stack.push_back(edgesOf(*F));
  };
  Enter(Start);
  while (!Stack.empty()) {
    if (Stack.back().empty()) {
      Stack.pop_back();
      continue;
    }
    const Edge &Next = Stack.back().front();
    Stack.back() = Stack.back().drop_front();
    if (Follow(Next))
      Enter(Next);
  }
}

CallGraph::Reached
CallGraph::walk(const FunctionDecl &Start,
                llvm::function_ref<bool(const Edge &)> Follow) {
  Reached Seen;
  walk({nullptr, nullptr, &Start}, Seen, Follow);
  return Seen;
}

} // namespace gpulambda
