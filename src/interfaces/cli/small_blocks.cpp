// A request makes and drops about a thousand small objects. The program keeps the freed ones for the next, which spares
// a batch a tenth of its time. The libraries leave the allocator to their host.

#include <array>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

constexpr std::size_t grain = 16;
constexpr std::size_t largest = 512;
constexpr std::size_t most_kept = 512;

struct FreeBlock {
    FreeBlock* next;
    std::size_t count; ///< Of the blocks from this one on.
};

constinit thread_local std::array<FreeBlock*, largest / grain> kept{};

std::size_t class_of(std::size_t size) {
    return size == 0 ? 0 : (size - 1) / grain;
}

} // namespace

void* operator new(std::size_t size) {
    if (size <= largest) {
        if (FreeBlock*& first = kept[class_of(size)]; first != nullptr)
            return std::exchange(first, first->next);
        size = (class_of(size) + 1) * grain;
    }
    if (void* block = std::malloc(size))
        return block;
    throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t size) noexcept {
    if (size > largest || block == nullptr)
        return std::free(block);
    FreeBlock*& first = kept[class_of(size)];
    const std::size_t count = first == nullptr ? 0 : first->count;
    if (count == most_kept)
        return std::free(block);
    first = new (block) FreeBlock{first, count + 1};
}
