// What the harness asks about a case's CUDA calls. script.cpp answers, or no_cuda.cpp where there are none.
#pragma once

#include <string>

namespace script {

/// A line for each leak, second destruction, use of a dead handle or of the legacy stream, and scripted
/// failure that never happened. Every case ends with it.
std::string audit();
std::string recentCalls();

}  // namespace script
