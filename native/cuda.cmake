# Sets WITH_CUDA, and enables the language, where nvcc is wanted and found.
set(WITH_CUDA OFF)
if(INCUMBENT_CUDA)
  include(CheckLanguage)
  if(NOT CMAKE_CUDA_COMPILER)
    unset(CMAKE_CUDA_COMPILER CACHE) # Look again: a toolkit may have been installed since the last build.
  endif()
  check_language(CUDA)
endif()
if(NOT INCUMBENT_CUDA OR NOT CMAKE_CUDA_COMPILER)
  message(STATUS "incumbent: building without CUDA")
  return()
endif()

enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.0)
  message(WARNING "incumbent: CUDA ${CMAKE_CUDA_COMPILER_VERSION} is older than 12.0; building without it")
  return()
endif()
find_package(CUDAToolkit REQUIRED)
set(WITH_CUDA ON)

# A release holds machine code for the common cards, and PTX for all that came after 9.0.
if(NOT INCUMBENT_CUDA_ARCHITECTURES STREQUAL release)
  set(CMAKE_CUDA_ARCHITECTURES ${INCUMBENT_CUDA_ARCHITECTURES})
elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.8)
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
else()
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90 100-real 120-real)
endif()

set(CMAKE_CUDA_STANDARD_REQUIRED OFF) # CMake before 3.25.2 does not know the flag for C++20, given below.
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--expt-relaxed-constexpr;--threads=0;-Xcompiler=-Wall,-Wextra>")
