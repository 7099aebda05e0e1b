#include "sale/sweeper.hpp"

#include "sale/hold_book.hpp"
#include "sale/holds.sql.hpp"

namespace usher {
namespace {

constexpr std::chrono::milliseconds interval{500};

/// Opening the book is what ends the lapsed holds.
struct Sweep {
  using Value = Done;

  static void prepare(Batch& batch) { batch.book<HoldBook>(); }
  static Outcome<Done> decide(Batch& /*batch*/) { return Done{}; }
};

}  // namespace

Sweeper::Sweeper(const db::Shard& shard, Writers& writers)
    : connection_{shard.url, keyed_lookups_setup},
      writers_{writers},
      ticker_{"sweeper", interval, [this] { sweep(); }} {}

void Sweeper::sweep() {
  // As part of the crowd, because a writer that is too busy for it is ending lapsed holds anyway.
  for (auto row : connection_.run(sql::events_with_due_holds)) {
    writers_.submit(row.next<EventId>(), Sweep{}, [](const Outcome<Done>&) {});
  }
}

}  // namespace usher
