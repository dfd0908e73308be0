// The same cases, compiled with the real kernels.
#include "lp/layouts.test.cpp"
