#pragma once

/// Marks maths that is written once and compiled for both back ends.
#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__ __forceinline__
#else
#define HOST_DEVICE inline __attribute__((always_inline))
#endif

/// The same, for a function so long that the compiler should decide whether to inline it.
#ifdef __CUDACC__
#define HOST_DEVICE_LONG __host__ __device__ inline
#else
#define HOST_DEVICE_LONG inline
#endif

/// The same, for a function so long that it is compiled once, and called.
#ifdef __CUDACC__
#define HOST_DEVICE_ONCE __host__ __device__ __noinline__ inline
#else
#define HOST_DEVICE_ONCE __attribute__((noinline)) inline
#endif

/// The same, for the rare branch of a hot loop, which on the CPU would take the loop's registers.
#ifdef __CUDACC__
#define HOST_DEVICE_APART __host__ __device__ inline
#else
#define HOST_DEVICE_APART __attribute__((noinline))
#endif
