# runtime/cuda/ and every .cu file need the toolkit; the rest builds anywhere. Only the runtime and the GPU back ends
# differ between the builds, so that the tests can link all else with a stand-in for CUDA.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
file(GLOB_RECURSE compute_sources CONFIGURE_DEPENDS direct/*.cpp factor/*.cpp interior/*.cpp io/*.cpp lp/*.cpp mip/*.cpp
  presolve/*.cpp routing/*.cpp simplex/*.cpp tree/*.cpp)
file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
list(FILTER binding_sources EXCLUDE REGEX /addon\\.cpp$)
set(gpu_sources without_cuda.cpp)

# The files of a folder are compiled as one unit. Their headers are then parsed once, and small functions are inlined
# into the loops that call them.
function(compile_by_folder target)
  foreach(source ${ARGN})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

add_library(incumbent-runtime STATIC ${runtime_sources})
target_include_directories(incumbent-runtime PUBLIC .)
target_compile_definitions(incumbent-runtime PUBLIC INCUMBENT_WITH_CUDA=$<BOOL:${WITH_CUDA}>)
target_link_libraries(incumbent-runtime PUBLIC Threads::Threads)

if(WITH_CUDA)
  file(GLOB runtime_cuda_sources CONFIGURE_DEPENDS runtime/cuda/*.cpp)
  file(GLOB_RECURSE gpu_sources CONFIGURE_DEPENDS lp/*.cu mip/*.cu routing/*.cu)
  target_sources(incumbent-runtime PRIVATE ${runtime_cuda_sources})
  target_compile_definitions(incumbent-runtime PRIVATE INCUMBENT_WITH_NVTX)
  target_link_libraries(incumbent-runtime PUBLIC CUDA::cudart_static ${CMAKE_DL_LIBS})
endif()

add_library(incumbent-compute STATIC ${compute_sources})
target_include_directories(incumbent-compute PUBLIC .)
compile_by_folder(incumbent-compute ${compute_sources})
# A pass is vectorized only if its loop is copied for each choice of uniform operands, and a QP's is past GCC's usual limit.
set_source_files_properties(lp/cpu/engine.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:--param=max-unswitch-insns=120>")

add_library(incumbent-gpu STATIC ${gpu_sources})
target_link_libraries(incumbent-gpu PUBLIC incumbent-compute incumbent-runtime)

add_library(node-api INTERFACE)
target_include_directories(node-api SYSTEM INTERFACE ${INCUMBENT_NODE_API}/include ${INCUMBENT_NODE_ADDON_API})
target_compile_definitions(node-api INTERFACE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS
  NODE_ADDON_API_CPP_EXCEPTIONS_ALL NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)

add_library(incumbent-bindings STATIC ${binding_sources})
target_link_libraries(incumbent-bindings PUBLIC node-api incumbent-compute)
target_compile_options(incumbent-bindings PRIVATE -Os)
compile_by_folder(incumbent-bindings ${binding_sources})

if(EMSCRIPTEN)
  include(webassembly.cmake)
else()
  include(addon.cmake)
endif()
