#include "analysis/lowering/FactBuilder.h"
#include "ast/Layout.h"

namespace gpulambda {

bool isTracked(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType() ||
         Type->isNullPtrType() || Type->isIntegralOrEnumerationType();
}

bool isAggregate(QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

uint32_t FactBuilder::sizeOf(QualType Type) const {
  return gpulambda::sizeOf(Type, Context);
}

Register FactBuilder::add(flow::Fact F) {
  F.Flags |= Doubts;
  Facts.push_back(F);
  return Facts.size() - 1;
}

Register FactBuilder::add(Op Kind, Register A, Register B, int64_t N) {
  return add({Kind, MemorySpace::Unknown, 0, A, B, None, None, N});
}

Register FactBuilder::binary(flow::Operator Code, Register Left,
                             Register Right) {
  if (Left == None || Right == None)
    return None;
  return add(Op::Binary, Left, Right, static_cast<int64_t>(Code));
}

Register FactBuilder::local(SiteId Site, uint8_t Flags) {
  return add({Op::Local, MemorySpace::Unknown, Flags, None, None, None, Site});
}

Register FactBuilder::allocate(MemorySpace Space, SiteId Site) {
  return add({Op::Allocate, Space, 0, None, None, None, Site});
}

Register FactBuilder::typed(Register Pointer, MemorySpace Space, SiteId Site) {
  if (Space == MemorySpace::Unknown)
    return Pointer;
  return add({Op::Typed, Space, 0, some(Pointer), None, None, Site});
}

Register FactBuilder::function(const FunctionDecl &F, SourceLocation Named) {
  const SiteId Site =
      Named.isValid() ? Unit.site(Named, displayName(F), Role::FunctionAddress)
                      : None;
  return add({Op::Function, MemorySpace::Unknown, 0, None, None, None, Site,
              Unit.symbol(F)});
}

Register FactBuilder::offset(Register Address, std::optional<int64_t> Bytes) {
  if (Address == None || !Bytes)
    return None;
  return *Bytes ? add(Op::Offset, Address, None, *Bytes) : Address;
}

Register FactBuilder::element(Register Array, QualType Element, Register Index,
                              uint64_t Count) {
  const int64_t Size = std::max(sizeOf(Element), 1U);
  if (Array == None)
    return None;
  if (Index != None && Facts[Index].Kind == Op::Constant &&
      llvm::isInt<32>(Facts[Index].N))
    return offset(Array, Facts[Index].N * Size);
  // Which number of an array is meant decides nothing.
  if (!Element.isNull() && Element->isArithmeticType())
    Index = None;
  return add({Op::Index, MemorySpace::Unknown, 0, Array, Index, None, None,
              Size, Count});
}

Register FactBuilder::load(Register Address, QualType Type, SiteId Site,
                           flow::Key Member) {
  if (Address == None || !isTracked(Type) || Type.isVolatileQualified())
    return None;
  const Register Value = add({Op::Load, MemorySpace::Unknown, 0, Address, None,
                              None, Site, sizeOf(Type), Member});
  return Type->isBooleanType() ? isZero(isZero(Value)) : Value;
}

void FactBuilder::store(Register Address, QualType Type, Register Value) {
  if (Address != None && isTracked(Type) && sizeOf(Type))
    add(Op::Store, Address, some(Value), sizeOf(Type));
}

void FactBuilder::copy(Register To, Register From, uint32_t Size,
                       Register Count) {
  if (To != None && To != From)
    add({Op::Copy, MemorySpace::Unknown, 0, To, some(From), Count, None, Size});
}

void FactBuilder::assign(Register Address, QualType Type, Register Value) {
  if (!isAggregate(Type))
    return store(Address, Type, Value);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  // An empty base shares its address with a member.
  if (sizeOf(Type) && !(Class && Class->isEmpty()))
    copy(Address, Value, sizeOf(Type));
}

void FactBuilder::escape(const flow::Argument &What) {
  if (What.IsAddress && What.Value != None)
    add({Op::Escape, MemorySpace::Unknown,
         static_cast<uint8_t>(What.IsReadOnly ? flow::ReadOnly : 0), What.Value,
         None, None, None, What.Extent});
}

bool FactBuilder::isOwn(Register Address) const {
  while (Facts[Address].Kind == Op::Offset || Facts[Address].Kind == Op::Index)
    Address = Facts[Address].A;
  return Facts[Address].Kind == Op::Local ||
         (Facts[Address].Kind == Op::Parameter && !Facts[Address].M);
}

void FactBuilder::use(Register Address, SiteId Site, uint8_t Flags) {
  if (Address != None && Site != None)
    add({Op::Use, MemorySpace::Unknown, Flags, Address, None, None, Site});
}

Register FactBuilder::call(Op Kind, Register Callee,
                           ArrayRef<flow::Argument> Given, SiteId Site,
                           uint8_t Flags) {
  const auto First = static_cast<uint32_t>(Arguments.size());
  for (flow::Argument A : Given) {
    A.Value = some(A.Value);
    Arguments.push_back(A);
  }
  return add({Kind, MemorySpace::Unknown, Flags, some(Callee), First,
              static_cast<uint32_t>(Given.size()), Site});
}

} // namespace gpulambda
