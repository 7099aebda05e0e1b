#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "admission/room.hpp"
#include "base/ticker.hpp"
#include "sale/catalog.hpp"
#include "sale/writers.hpp"

namespace usher {

/// Every event's Room. Five times a second it replays their logs, hands their new joiners to the
/// writers, seals the draws that are due, and has the doors call. Safe on any thread, and never blocks.
class Rooms {
 public:
  /// Blocks until every log is replayed.
  Rooms(const std::string& database_url, const Catalog& catalog, Writers& writers, const Clock& clock);

  [[nodiscard]] std::shared_ptr<Room> of(EventId event);

  /// Trades a called place for a pass.
  void take_pass(const std::shared_ptr<const Event>& event, EntrantId entrant, const Place& place,
                 const Reply<Pass>& reply);

  /// For a request that needs no pass: whoever never had one must not crowd out those who did.
  [[nodiscard]] Writers::From lane_of(const Event& event, EntrantId entrant);

  /// Hands over the last joiners.
  void stop();

 private:
  /// A room, and how far this process has got with it.
  struct Tended {
    Room room;
    std::atomic<bool> with_writer = false;
    // For the ticker's thread.
    std::int64_t replayed = 0;
    bool expects_arrivals = false;
  };

  [[nodiscard]] std::shared_ptr<Tended> tended(EventId event);
  [[nodiscard]] std::vector<Catalog::Entry> sales_with_lines();
  void follow(const std::vector<Catalog::Entry>& sales);
  void tend(const Availability& sale);
  void submit(EventId event, const std::shared_ptr<Tended>& tended, std::vector<Joiner> joiners,
              Time gathered_at);

  db::Connection connection_;
  const Catalog& catalog_;
  Writers& writers_;
  const Clock& clock_;
  std::mutex mutex_;
  std::unordered_map<EventId, std::shared_ptr<Tended>> rooms_;
  std::unique_ptr<Ticker> ticker_;
};

}  // namespace usher
