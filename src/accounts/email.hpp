#pragma once

#include <string>
#include <string_view>

namespace usher {

constexpr std::size_t max_email_size = 254;

/// The one spelling of an address: trimmed, in lower case, its domain in ASCII. Throws InvalidInput,
/// which names the address and its fault.
[[nodiscard]] std::string canonical_email(std::string_view email);

/// A canonical address without its `+tag`.
[[nodiscard]] std::string untagged_email(std::string_view email);

}  // namespace usher
