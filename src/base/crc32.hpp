// The checksum of a PNG's chunks.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace motes::detail {

inline std::uint32_t crc32_of(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            remainders[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                remainders[byte] = remainders[byte] >> 1U ^ ((remainders[byte] & 1U) != 0 ? 0xEDB88320U : 0);
            }
        }
        return remainders;
    }();
    std::uint32_t sum = ~0U;
    for (const char byte : bytes) {
        sum = table[(sum ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ sum >> 8U;
    }
    return ~sum;
}

} // namespace motes::detail
