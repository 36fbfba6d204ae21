// Lowers what compile errors have left of a function. Broken or dropped text is
// unseen code that is given each variable it names.
#include "analysis/lowering/FunctionLowering.h"
#include "ast/DroppedStatements.h"
#include "ast/ExecutionSpace.h"
#include "ast/Instances.h"
#include "clang/Analysis/CFG.h"

namespace gpulambda {

static bool mayJump(const Gap &Dropped, const Program &P) {
  return Dropped.Text.isInvalid() ||
         llvm::any_of(wordsOf(Dropped.Text, P).keys(), [](StringRef Word) {
           return llvm::is_contained(
               {"return", "goto", "break", "continue", "case", "default"},
               Word);
         });
}

/// A copy of \p Block with a RecoveryExpr in each gap.
static Stmt *withGapsFilled(const CompoundStmt &Block, ArrayRef<Gap> Gaps,
                            ASTContext &Context) {
  SmallVector<Stmt *> Parts(Block.body());
  for (const auto &[Position, Text] : llvm::reverse(Gaps))
    Parts.insert(Parts.begin() + Position,
                 RecoveryExpr::Create(Context, Context.VoidTy, Text.getBegin(),
                                      Text.getEnd(), {}));
  return CompoundStmt::Create(Context, Parts, {}, Block.getLBracLoc(),
                              Block.getRBracLoc());
}

std::unique_ptr<CFG> FunctionLowering::buildGraph() {
  Stmt *Root = Owner->getBody();
  // Other checks read the same AST, so the copies stand in it only meanwhile.
  SmallVector<std::pair<Stmt **, Stmt *>> Replaced;
  bool IsFollowed = true;
  SmallVector<Stmt **> Pending;
  if (Context.getDiagnostics().hasUncompilableErrorOccurred())
    Pending.push_back(&Root);
  while (!Pending.empty()) {
    Stmt **Place = Pending.pop_back_val();
    if (!*Place || isa<LambdaExpr>(*Place))
      continue;
    if (const auto *Block = dyn_cast<CompoundStmt>(*Place))
      if (const auto Gaps = gapsIn(*Block, P); !Gaps.empty()) {
        for (const Gap &Dropped : Gaps)
          IsFollowed &= !mayJump(Dropped, P);
        Replaced.emplace_back(
            Place,
            std::exchange(*Place, withGapsFilled(*Block, Gaps, P.context())));
      }
    for (Stmt *&Child : (*Place)->children())
      Pending.push_back(&Child);
  }
  CFG::BuildOptions Options;
  Options.AddImplicitDtors = Options.AddInitializers = true;
  std::unique_ptr<CFG> Graph =
      IsFollowed ? CFG::buildCFG(Owner, Root, &Context, Options) : nullptr;
  for (const auto &[Place, Original] : Replaced)
    *Place = Original;
  return Graph;
}

/// Whether \p Failed may be a call of the project's function.
static bool mayCallProject(const RecoveryExpr &Failed) {
  if (Failed.subExpressions().empty())
    return Failed.getType()->isVoidType();
  const auto *Name = dyn_cast<OverloadExpr>(Failed.subExpressions()[0]);
  return Name && llvm::any_of(Name->decls(), [](const NamedDecl *Candidate) {
           return !isLibraryCode(*Candidate);
         });
}

void FunctionLowering::lowerBrokenText(const RecoveryExpr &Failed) {
  const llvm::StringSet<> Words = wordsOf(Failed.getSourceRange(), P);
  const auto Give = [&](Register Address, QualType Type) {
    escape({Address, None, sizeOf(Type), /*IsAddress=*/true,
            Type.isConstQualified()});
    if (!Type.isConstQualified())
      access(Address);
  };
  SmallVector<const Decl *> Visible(P.globals());
  for (const FunctionDecl *F = Owner; F; F = enclosingFunction(*F)) {
    append_range(Visible, F->parameters());
    append_range(Visible, F->decls());
  }
  for (const Decl *D : Visible)
    if (const auto *Var = dyn_cast<VarDecl>(D);
        Var && Words.contains(nameOf(Var)) && !Var->isInvalidDecl() &&
        !Var->isTemplated()) {
      const QualType Type = Var->getType().getNonReferenceType();
      Give(addressOf(*Var, Failed), Type);
      Unit.open(*Var);
      Unit.openMembers(Type, Words);
    }
  const auto *Method =
      Owner ? dyn_cast<CXXMethodDecl>(&outermostFunction(*Owner)) : nullptr;
  const auto HasNamedMember = [&](const CXXRecordDecl &Class) {
    return llvm::any_of(Class.decls(), [&](const Decl *Member) {
      return Words.contains(nameOf(dyn_cast<NamedDecl>(Member)));
    });
  };
  if (Method && Method->isInstance() &&
      (Words.contains("this") ||
       findInHierarchy(Method->getParent(), HasNamedMember))) {
    const QualType Object = Method->getFunctionObjectParameterType();
    Give(lowerThis(Failed), Object);
    Unit.openMembers(Object, Words);
  }
  // Unlike a library's function, it may set the project's globals.
  if (mayCallProject(Failed))
    call(Op::Call, some(None), {}, Unit.site(Failed.getExprLoc()));
}

} // namespace gpulambda
