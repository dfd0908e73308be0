cmake_minimum_required(VERSION 3.24)
project(incumbent LANGUAGES CXX)

option(INCUMBENT_CUDA "Build the GPU back end where nvcc is found" ON)
option(INCUMBENT_WERROR "Treat warnings as errors" OFF)
set(INCUMBENT_CUDA_ARCHITECTURES release CACHE STRING "'release', or a list such as 90")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${INCUMBENT_WERROR})
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-fno-math-errno;-fno-trapping-math>")
find_package(Threads REQUIRED)

include(native/cuda.cmake)
add_subdirectory(native)

add_custom_target(incumbent-with-tests DEPENDS incumbent)
if(EXISTS ${PROJECT_SOURCE_DIR}/test/native/CMakeLists.txt)
  add_subdirectory(test/native EXCLUDE_FROM_ALL)
endif()
