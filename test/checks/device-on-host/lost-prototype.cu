// The recovery from an error swallows the prototype that has the annotation.
// RUN: not gpu-lambda-tidy %s -- > %t.out
// RUN: FileCheck %s --implicit-check-not=gpu-lambda- < %t.out
// CHECK: error: expected unqualified-id
/ stray static __device__ float sum(float x);
static __device__ float term(float x);
float sum(float x) { return term(x); }
