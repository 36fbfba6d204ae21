// Lets a spare core parse the device pass beside the host pass.
#pragma once

namespace clang {
class CompilerInstance;
} // namespace clang

namespace gpulambda {

/// The checks may turn out not to need it.
void startDevicePassEarly(clang::CompilerInstance &Host);

} // namespace gpulambda
