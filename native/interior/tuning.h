#pragma once
#include <cstdio>
#include <cstdlib>
#define KNOB(name, value) ([] { static const double v = getenv(#name) ? atof(getenv(#name)) : value; return v; }())
namespace incumbent::tuning {
constexpr int kInteriorScalingPasses = 10;
}
