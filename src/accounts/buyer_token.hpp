#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "accounts/buyers.hpp"
#include "base/signer.hpp"
#include "base/time.hpp"

namespace usher {

constexpr Seconds buyer_token_life = std::chrono::days{30};

[[nodiscard]] std::string issue_buyer_token(const Signer& signer, const Buyer& buyer, Time now);

/// Whose token this is, unless it is forged or has expired. Costs one HMAC, on any thread.
[[nodiscard]] std::optional<Caller> read_buyer_token(const Signer& signer, std::string_view token, Time now);

}  // namespace usher
