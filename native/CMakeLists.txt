# runtime/cuda/ and every .cu file need the toolkit; the rest builds anywhere.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
file(GLOB_RECURSE compute_sources CONFIGURE_DEPENDS io/*.cpp lp/*.cpp mip/*.cpp routing/*.cpp)
file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)

add_library(incumbent-runtime STATIC ${runtime_sources})
target_include_directories(incumbent-runtime PUBLIC .)
target_compile_definitions(incumbent-runtime PUBLIC INCUMBENT_WITH_CUDA=$<BOOL:${WITH_CUDA}>)
target_link_libraries(incumbent-runtime PUBLIC Threads::Threads)

add_library(incumbent-compute STATIC ${compute_sources})
target_link_libraries(incumbent-compute PUBLIC incumbent-runtime)

if(WITH_CUDA)
  file(GLOB runtime_cuda_sources CONFIGURE_DEPENDS runtime/cuda/*.cpp)
  file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS lp/*.cu mip/*.cu routing/*.cu)
  target_sources(incumbent-runtime PRIVATE ${runtime_cuda_sources})
  target_link_libraries(incumbent-runtime PUBLIC CUDA::cudart_static)
  target_sources(incumbent-compute PRIVATE ${kernel_sources})
endif()

add_library(incumbent MODULE ${binding_sources} ${CMAKE_JS_SRC})
set_target_properties(incumbent PROPERTIES PREFIX "" SUFFIX .node)
target_include_directories(incumbent SYSTEM PRIVATE ${CMAKE_JS_INC})
target_compile_definitions(incumbent PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS
  NODE_ADDON_API_CPP_EXCEPTIONS_ALL NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
target_link_libraries(incumbent PRIVATE incumbent-compute ${CMAKE_JS_LIB})
if(APPLE)
  target_link_options(incumbent PRIVATE -undefined dynamic_lookup)
else()
  # nodelete: the shared thread pool outlives the worker thread that first loaded the addon.
  target_link_options(incumbent PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
endif()
