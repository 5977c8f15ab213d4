module;
// First, because xxhash.h would bring in the standard library's own headers inside `extern "C"`, which g++ refuses.
#include <cstddef>
#define XXH_INLINE_ALL
#include <xxhash.h>
module mindstack.core;

import mindstack.std;

namespace mindstack {

void Writer::grow(std::size_t more) { storage_.resize(std::max(size_ + more, 2 * storage_.size())); }

std::uint32_t Reader::read_count(std::size_t item_size) {
    const auto count = next<std::uint32_t>();
    if (count > remaining() / item_size) fail("a count is larger than the data that follows it");
    return count;
}

void Reader::fail(std::string_view reason) { throw Error(ErrorCode::bad_save, cat("the data is damaged: ", reason)); }

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace mindstack
