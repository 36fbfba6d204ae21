// clang includes this header, which only comes with cuRAND.
