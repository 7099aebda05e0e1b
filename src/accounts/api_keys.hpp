#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/crypto.hpp"
#include "db/connection.hpp"

namespace usher {

/// The owner's API key: the configured one or, without it, one made on the database's first start and
/// stored as a hash. A configured key is the only one accepted, so setting it replaces a lost or leaked key.
class ApiKeys {
 public:
  /// Throws InvalidInput for a configured key that cannot travel in a header.
  ApiKeys(db::Connection& connection, const std::optional<std::string>& configured);

  /// For a process without a database, from another's `hash`, which may change when that restarts.
  explicit ApiKeys(std::string hash) : hash_{std::move(hash)} {}
  void adopt(std::string hash);
  [[nodiscard]] std::string hash() const;

  /// From memory, on any thread.
  [[nodiscard]] bool accepts(std::string_view key) const;

  /// The key, if this start made it. It cannot be shown again.
  [[nodiscard]] const std::optional<std::string>& made_now() const { return made_now_; }

 private:
  mutable std::mutex mutex_;
  std::string hash_;
  std::optional<std::string> made_now_;
};

}  // namespace usher
