#include "harness/audit.h"

std::string script::audit() { return {}; }
std::string script::recentCalls() { return {}; }
