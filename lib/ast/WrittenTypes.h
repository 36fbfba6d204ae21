// Recovers what the author wrote for a type. An instance of a template knows
// its arguments only as canonical types, so two names for one type, which
// another build tells apart, must be traced back to the calls and declarations.
#pragma once

#include "ast/Program.h"
#include <deque>

namespace gpulambda {

/// One use of a function, a class template or an alias template.
struct Frame {
  const TemplateDecl *Template = nullptr;
  /// The template arguments that are written; null for those that are no type.
  SmallVector<QualType, 2> Args;
  const CXXRecordDecl *Class = nullptr;
  /// Of a function.
  Call Site;
  /// The frame that Args and Site are read in.
  const Frame *Outer = nullptr;
  /// The class that an alias template is a member of.
  const Frame *Scope = nullptr;
};

/// An expression or a type, and the frame that it is read in; null for none.
struct Term {
  const Expr *Value = nullptr;
  QualType Type;
  const Frame *In = nullptr;

  Term() = default;
  Term(const Expr *Value, const Frame *In);
  Term(QualType Type, const Frame *In) : Type(Type), In(In) {}
  explicit operator bool() const { return !Type.isNull(); }
};

class WrittenTypes {
public:
  explicit WrittenTypes(const Program &P) : P(P) {}

  /// The ways in which the project reaches \p F: at least one, and a bounded
  /// number.
  SmallVector<const Frame *> framesOf(const FunctionDecl *F);
  const Frame *enter(const Call &Site, const Frame *Outer);

  /// The class of \p T, with its arguments as they are written; null if lost.
  const Frame *frameOfClass(Term T);

  /// One step from \p T towards the place where its type is written. Empty at
  /// that place, and where the way is lost or depends on the build.
  Term step(const Term &T);
  /// Counts \p Steps up; false once they are too many, as in "T x = x;".
  bool spend(unsigned &Steps) const {
    return !P.reached().exceeds(Bound::WrittenSteps, ++Steps);
  }
  /// What is passed for \p Param.
  static Term argumentFor(const ParmVarDecl &Param, const Frame *In);
  /// What the class of \p Object declares as the type \p Name.
  Term memberOf(const Term &Object, StringRef Name);
  /// The type that \p Field has in \p Object.
  Term fieldOf(const Term &Object, const DeclaratorDecl &Field);
  /// The type that \p D is declared with, unless another build has another.
  Term declared(const Decl &D, const TypeSourceInfo *Type, const Frame *In);

private:
  Term stepValue(const Term &T);
  Term stepCall(const Call &C, const Frame *In);
  Term stepType(const Term &T);
  Term elementOf(const Term &Container, QualType Element);
  Term substitute(const SubstTemplateTypeParmType &Param, const Frame *In);
  Term bind(const SubstTemplateTypeParmType &Param, const Frame &Use);
  Term deduce(const SubstTemplateTypeParmType &Param, const Frame &Use);
  const Frame *frameOfTemplate(const TemplateSpecializationType &Named,
                               const Frame *Outer,
                               const Frame *Scope = nullptr);
  const Frame *findInBases(const Frame *Class, const TemplateDecl *Wanted);

  const Program &P;
  std::deque<Frame> Frames;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const Frame *>> Reached;
  llvm::DenseMap<std::pair<const void *, const Frame *>, const Frame *> Made;
  unsigned Depth = 0;
};

/// The one value that \p F returns; null if it has several return statements.
const Expr *onlyReturnedValue(const FunctionDecl &F);

} // namespace gpulambda
