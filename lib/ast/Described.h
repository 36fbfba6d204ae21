// Finds a declaration in the libraries' descriptions.
#pragma once

#include "ast/Syntax.h"
#include "descriptions/Description.h"

namespace gpulambda {

/// The earlier wins.
using Descriptions = ArrayRef<const Description *>;

/// The built-in GPU library that declares \p D, if any.
const Description *libraryOf(const Decl &D);

/// Its libraryOf, or else the one of \p Own in whose namespace \p D lies.
const Description *ownerOf(const NamedDecl &D, Descriptions Own);

/// The number of the name among \p Names, of \p In, that means \p D.
std::optional<size_t> findName(const NamedDecl &D, const NameSet &Names,
                               const Description &In);

/// The description that has \p D in \p List, if any.
const Description *listing(NameSet Description::*List, const NamedDecl *D,
                           Descriptions Among = builtInDescriptions());

/// Null if none has \p D in \p Table.
template <class T>
const T *entryFor(NameMap<T> Description::*Table, const NamedDecl &D,
                  Descriptions Among) {
  for (const Description *In : Among)
    if (const std::optional<size_t> Number =
            findName(D, (In->*Table).Names, *In))
      return &(In->*Table).Values[*Number];
  return nullptr;
}

/// Null if \p Name is no annotation.
const AnnotationMacro *annotationMacro(StringRef Name, Descriptions Among);

} // namespace gpulambda
