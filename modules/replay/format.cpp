module mindstack.replay;

import mindstack.std;
import mindstack.core;

namespace mindstack::recording {
namespace {

/// The CRC-32 of zip and PNG, which a reader in any language has at hand.
std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        std::iota(remainders.begin(), remainders.end(), 0);
        for (std::uint32_t& remainder : remainders)
            for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) != 0 ? 0xedb88320 : 0);
        return remainders;
    }();
    std::uint32_t crc = 0xffffffff;
    for (const char byte : bytes) crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xff] ^ (crc >> 8);
    return ~crc;
}

} // namespace

std::uint32_t Segment::declare(Numbers& numbers, std::uint64_t key, Entry kind, std::string_view body) {
    if (const std::uint32_t known = numbers.find(key); known != no_index) return known;
    numbers.set(key, ++numbers.count);
    bytes_.raw(kind).text(body);
    return numbers.count;
}

std::vector<std::byte> seal(std::string_view entries) {
    Bytes file{std::string(magic)};
    file.raw(version).raw(crc32(entries)).raw(std::uint64_t{entries.size()}).data.append(entries);
    const auto bytes = std::as_bytes(std::span(file.data));
    return {bytes.begin(), bytes.end()};
}

} // namespace mindstack::recording
