// Stands in front of `new`, and unless a sanitizer does, of glibc's allocator.
#include "allocation_counter.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {
std::atomic<int64_t> allocations = 0;
std::atomic<int64_t> until_failure = kNever;

void* counted(void* memory) {
  ++allocations;
  return memory;
}

#ifdef _WIN32
void* take(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
void give_back(void* memory) { _aligned_free(memory); }
#else
void* take(size_t size, size_t alignment) {
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, sizeof memory), size) == 0 ? memory : nullptr;
}
void give_back(void* memory) { std::free(memory); }
#endif

void* try_new(size_t size, size_t alignment) noexcept {
  return until_failure-- == 0 ? nullptr : counted(take(size, alignment));
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }
}  // namespace

int64_t allocations_so_far() { return allocations; }
bool fail_allocation_after(int64_t count) { return until_failure.exchange(count) < 0; }

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
#ifndef ONGRAD_THREADS_SANITIZED  // Its runtime defines these too.
void* operator new(size_t size) { return or_throw(try_new(size, 16)); }
void* operator new(size_t size, const std::nothrow_t&) noexcept { return try_new(size, 16); }
void* operator new(size_t size, std::align_val_t to) { return or_throw(try_new(size, static_cast<size_t>(to))); }
void* operator new(size_t size, std::align_val_t to, const std::nothrow_t&) noexcept {
  return try_new(size, static_cast<size_t>(to));
}
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, size_t) noexcept { give_back(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { give_back(memory); }
void operator delete(void* memory, size_t, std::align_val_t) noexcept { give_back(memory); }
#endif

#if defined(__GLIBC__) && !defined(ONGRAD_SANITIZED)
extern "C" {
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* memory, size_t size);
void* __libc_memalign(size_t alignment, size_t size);

void* malloc(size_t size) noexcept { return counted(__libc_malloc(size)); }
void* calloc(size_t count, size_t size) noexcept { return counted(__libc_calloc(count, size)); }
void* realloc(void* memory, size_t size) noexcept { return counted(__libc_realloc(memory, size)); }
void* aligned_alloc(size_t alignment, size_t size) noexcept { return counted(__libc_memalign(alignment, size)); }

int posix_memalign(void** memory, size_t alignment, size_t size) noexcept {
  *memory = aligned_alloc(alignment, size);
  return *memory != nullptr ? 0 : ENOMEM;
}
}
#endif
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
