// All that the facts of a program may do to the memory at their pointers.
#pragma once

#include "analysis/flow/PointerGraph.h"

namespace gpulambda::flow {

using DeedId = uint32_t;

struct Deed {
  PointerGraph::Point By;
  Register Pointer;
  SiteId Site = None;
  /// Empty if either side would do.
  std::optional<Side> On;
  /// It needs earlier data, or gives new data.
  bool Reads = false, Fills = false;
  WriteForm Form = PlainWrite;
  Allocator FreesAs = Allocator::Unknown;
  bool IsSource = false;
  /// The nearest read of the device's memory that dominates it: a read by the
  /// same thread of the kernel, or the source of its copy.
  DeedId After = None;
};

std::vector<Deed> deedsIn(const PointerGraph &Graph);

bool isOnWrongSide(const Deed &D, ObjectId Id, const PointerGraph &Graph);
/// Whether its side runs it, and each call that leads to it, as they stand.
bool isCertain(const Deed &D, const PointerGraph &Graph);
/// A pointer that may lead to memory of either side is taken to be right.
llvm::SmallVector<ObjectId, 4> objectsOf(const Deed &D,
                                         const PointerGraph &Graph);

/// From the call at which the function is no longer cloned.
Path wayTo(PointerGraph::Point End, const PointerGraph &Graph);
/// From the launch on, or else from the first call that is given the object.
Path wayTo(const Deed &D, ObjectId Id, const PointerGraph &Graph);

} // namespace gpulambda::flow
