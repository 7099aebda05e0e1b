#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <mutex>
#include <optional>

#include "base/id.hpp"

namespace usher {

/// A map for millions of entrants that any thread may use. It is cut into shards, so that neither a lock
/// nor a growing table holds an event loop up for long.
template <class Value>
class ByEntrant {
 public:
  [[nodiscard]] std::optional<Value> find(EntrantId entrant) const {
    const auto& shard = shards_[index_of(entrant)];
    const std::scoped_lock lock{shard.mutex};
    const auto found = shard.values.find(entrant);
    return found == shard.values.end() ? std::nullopt : std::optional{found->second};
  }

  /// Stores the value, unless there is one that `replaces(value, old)` does not give up.
  template <class Replaces>
  void offer(EntrantId entrant, const Value& value, Replaces replaces) {
    auto& shard = shards_[index_of(entrant)];
    const std::scoped_lock lock{shard.mutex};
    const auto [entry, is_new] = shard.values.try_emplace(entrant, value);
    if (!is_new && replaces(value, entry->second)) entry->second = value;
  }

  void set(EntrantId entrant, const Value& value) {
    offer(entrant, value, [](const Value&, const Value&) { return true; });
  }

  /// Removes every entry, and hands it to `take(entrant, value)`.
  template <class Take>
  void drain(Take take) {
    for (auto& shard : shards_) {
      std::unique_lock lock{shard.mutex};
      const auto values = std::exchange(shard.values, {});
      lock.unlock();
      for (const auto& [entrant, value] : values) take(entrant, value);
    }
  }

 private:
  static constexpr std::size_t shard_count = 128;

  struct Shard {
    mutable std::mutex mutex;
    boost::unordered_flat_map<EntrantId, Value, std::hash<EntrantId>> values;
  };

  static std::size_t index_of(EntrantId entrant) {
    return static_cast<unsigned char>(entrant.data.back()) % shard_count;
  }

  std::array<Shard, shard_count> shards_;
};

}  // namespace usher
