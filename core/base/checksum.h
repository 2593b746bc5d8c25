// CRC-32, by which files and ranks tell that they hold the same data.
#pragma once

#include <cstdint>
#include <string_view>

namespace ongrad {

/// The CRC-32 of zip and PNG. `so_far` is that of the bytes before these.
uint32_t crc32(std::string_view bytes, uint32_t so_far = 0);

}  // namespace ongrad
