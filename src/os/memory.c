#include "os/memory.h"

#include <uv.h>

uint64_t memory_total_bytes(void) {
    uint64_t total = uv_get_total_memory(), allowed = uv_get_constrained_memory();
    return allowed && allowed < total ? allowed : total;
}

#ifdef _WIN32

#include <windows.h>

void *memory_map(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void memory_unmap(void *block, size_t bytes) {
    (void)bytes;
    if (block)
        VirtualFree(block, 0, MEM_RELEASE);
}

#else

#include <sys/mman.h>

void *memory_map(size_t bytes) {
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void memory_unmap(void *block, size_t bytes) {
    if (block)
        munmap(block, bytes);
}

#endif
