#!/usr/bin/env bash
# Runs clang-format, with the given flags, on every C++ and CUDA file.
set -euo pipefail
cd "$(dirname "$0")/.."
find native test \( -name '*.h' -o -name '*.cpp' -o -name '*.cu' -o -name '*.cuh' \) -exec clang-format "$@" {} +
