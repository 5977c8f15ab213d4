// Counts the heap use of a test program, on all its threads. Include it in one source file of the program.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

/// All the bytes asked for so far; freeing does not lower it.
inline std::atomic<std::size_t> allocated_bytes = 0;
/// The most bytes that one call has asked for, since a test last set this to 0.
inline std::atomic<std::size_t> largest_allocation = 0;

inline void count_allocation(std::size_t size) {
    allocated_bytes.fetch_add(size, std::memory_order_relaxed);
    if (size > largest_allocation.load(std::memory_order_relaxed)) largest_allocation = size;
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || __has_feature(address_sanitizer) ||               \
    __has_feature(thread_sanitizer)

// A sanitizer has its own operator new, and calls this for each allocation.
extern "C" __attribute__((visibility("default"))) void __sanitizer_malloc_hook(const volatile void*, std::size_t size) {
    count_allocation(size);
}

#else

void* operator new(std::size_t size) {
    count_allocation(size);
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

#endif
