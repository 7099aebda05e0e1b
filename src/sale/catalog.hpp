#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>
#include <vector>

#include "base/ticker.hpp"
#include "sale/availability.hpp"
#include "sale/venues.hpp"

namespace usher {

/// Every event and what is left of it, in memory, following the feed five times a second. It also sets
/// the clock. While PostgreSQL is away it keeps its last answers. Safe on any thread, and never blocks.
class Catalog {
 public:
  using Entry = std::shared_ptr<const Availability>;

  /// Blocks until everything is loaded.
  Catalog(const std::string& database_url, Venues& venues, Clock& clock);

  /// Null if there is none. Drafts are included.
  [[nodiscard]] Entry find(std::string_view slug) const;
  [[nodiscard]] std::vector<Entry> all() const;

  /// Rises after an event is added or changed.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }

  /// Whether the database answered lately.
  [[nodiscard]] bool is_current() const;

  /// Calls `then`, on the catalog's thread, after a try at reading all that is committed by now.
  /// False, without a call, if too many are waiting.
  [[nodiscard]] bool after_refresh(std::function<void()> then) {
    return ticker_->after_tick(std::move(then));
  }

  /// Ends the refreshes, and with them the calls of `after_refresh`.
  void stop() { ticker_->stop(); }

  /// Brings the next refresh forward.
  void nudge() { ticker_->nudge(); }

 private:
  void refresh();
  void load(EventId id);
  void publish(const Inventory& inventory);

  db::Connection connection_;
  Venues& venues_;
  Clock& clock_;
  std::unordered_map<EventId, Inventory> inventories_;
  std::set<EventId> unreadable_;
  std::atomic<std::chrono::steady_clock::time_point> refreshed_at_;
  std::atomic<std::uint64_t> edition_ = 0;

  mutable std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;

  std::unique_ptr<Ticker> ticker_;
};

}  // namespace usher
