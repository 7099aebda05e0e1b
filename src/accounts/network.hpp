#pragma once

#include <string>
#include <string_view>

namespace usher {

/// What one subscriber controls, as a key for rate limits: an IPv4 address, or the /64 of an IPv6 one.
/// All text that is no IP address shares one key.
[[nodiscard]] std::string network_of(std::string_view address);

}  // namespace usher
