#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace usher {

struct ScriptRehearsalOptions {
  std::string url;
  std::string admin_key;
  /// `queue`, `open`, or a drip scheme.
  std::string sale;
  std::optional<int> buyers;
  std::optional<int> seconds;
  std::uint64_t seed = 1;
  bool json = false;
};

[[nodiscard]] bool rehearse_scripts(const ScriptRehearsalOptions& options);

}  // namespace usher
