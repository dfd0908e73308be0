// CMake gives a file one language, and the stand-in needs this one as C++.
#include "kernels.cu"
