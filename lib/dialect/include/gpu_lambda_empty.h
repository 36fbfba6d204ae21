// The main file from which library headers are precompiled.
