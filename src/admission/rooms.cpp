#include "admission/rooms.hpp"

#include "admission/pass_book.hpp"
#include "admission/rooms.sql.hpp"
#include "admission/visiting.hpp"

namespace usher {
namespace {

using namespace std::chrono_literals;

constexpr auto interval = 200ms;
/// Lets every process hand over the joiners of the draw's last moment.
constexpr auto seal_delay = 1s;
/// Buyers can look up their number for this long after the sale.
constexpr auto kept_after_closing = 24h;
constexpr std::int64_t entries_in_one_read = 200;

bool awaits_seal(const Event& event, Time now) {
  const auto& settings = event.settings;
  return !event.draw_secret && settings.has_queue() && !settings.draft && now >= settings.draw_closing_time();
}

struct TendRoom {
  using Value = Done;

  std::shared_ptr<Room> room;
  std::shared_ptr<const std::vector<Joiner>> joiners;
  /// Everyone who had joined through this process by then is among them, or in the log.
  Time gathered_at;

  // The pass book ends the passes that have run out, which makes room.
  void prepare(Batch& batch) const { batch.book<PassBook>(*room); }

  [[nodiscard]] Outcome<Done> decide(Batch& batch) const {
    auto& book = batch.book<DoorBook>(*room);
    book.log_joiners(*joiners);
    if (awaits_seal(batch.event(), batch.now())) {
      auto& closed_at = book.change_door().draw_closed_at;
      if (closed_at < batch.settings().draw_closing_time()) closed_at = batch.now();
      if (gathered_at >= *closed_at + seal_delay) book.seal();
    }
    if (room->roster().is_sealed()) {
      book.change_door().advance(batch.settings().admission,
                                 {.line_length = room->roster().length(),
                                  .remaining = batch.stock().inventory().remaining(),
                                  .selling = is_selling(batch.settings(), batch.now()),
                                  .checkout_rate = room->checkout_rate()},
                                 batch.now());
    }
    return Done{};
  }
};

}  // namespace

Rooms::Rooms(const std::string& database_url, const Catalog& catalog, Writers& writers, const Clock& clock)
    : connection_{database_url, keyed_lookups_setup}, catalog_{catalog}, writers_{writers}, clock_{clock} {
  follow(sales_with_lines());
  ticker_ = std::make_unique<Ticker>("rooms", interval, [this] {
    const auto sales = sales_with_lines();
    follow(sales);
    for (const auto& sale : sales) tend(*sale);
  });
}

std::shared_ptr<Rooms::Tended> Rooms::tended(EventId event) {
  const std::scoped_lock lock{mutex_};
  auto& tended = rooms_[event];
  if (!tended) tended = std::make_shared<Tended>();
  return tended;
}

std::shared_ptr<Room> Rooms::of(EventId event) {
  auto owner = tended(event);
  auto* room = &owner->room;
  return {std::move(owner), room};
}

std::vector<Catalog::Entry> Rooms::sales_with_lines() {
  auto sales = catalog_.all();
  std::erase_if(sales, [&](const Catalog::Entry& sale) {
    const auto& settings = sale->event->settings;
    if (clock_.now() < settings.closing_time() + kept_after_closing) return !settings.has_queue();
    std::unique_lock lock{mutex_};
    const auto dropped = rooms_.extract(sale->event->id);
    lock.unlock();
    return true;
  });
  return sales;
}

void Rooms::follow(const std::vector<Catalog::Entry>& sales) {
  if (sales.empty()) return;
  const auto events = db::column(sales, [](const Catalog::Entry& sale) { return sale->event->id; });
  for (auto row : connection_.run(sql::progress_of_rooms, events)) {
    const auto event = row.next<EventId>();
    const auto logged = row.next<std::int64_t>();
    const auto room = tended(event);
    while (room->replayed < logged) {
      const auto until = std::min(logged, room->replayed + entries_in_one_read);
      for (auto entry : connection_.run(sql::room_log_between, event, room->replayed, until)) {
        const auto kind = entry.next<LogKind>();
        room->room.replay(kind, entry.next<db::Blob>().bytes);
      }
      room->replayed = until;
    }
    Progress progress;
    row.into(progress.cursor, progress.headroom, progress.pace, room->expects_arrivals);
    room->room.observe(progress);
  }
}

void Rooms::tend(const Availability& sale) {
  const auto room = tended(sale.event->id);
  if (room->with_writer) return;
  const auto now = clock_.now();
  const auto state = sale.state(now);
  const auto line = room->room.line(sale.event->settings.admission);
  const bool is_calling = line.drawn && !is_over(state) && (line.waiting > 0 || room->expects_arrivals);
  auto joiners = room->room.take_joiners();
  if (is_calling || !joiners.empty() || awaits_seal(*sale.event, now)) {
    submit(sale.event->id, room, std::move(joiners), now);
  }
}

void Rooms::submit(EventId event, const std::shared_ptr<Tended>& tended, std::vector<Joiner> joiners,
                   Time gathered_at) {
  const auto shared = std::make_shared<const std::vector<Joiner>>(std::move(joiners));
  const auto done = [tended, shared](const Outcome<Done>& outcome) {
    if (!outcome) {
      for (const auto& joiner : *shared) tended->room.add_joiner(joiner);
    }
    tended->with_writer = false;
  };
  tended->with_writer = true;
  writers_.submit(event, TendRoom{{tended, &tended->room}, shared, gathered_at}, done, Writers::From::usher);
}

void Rooms::take_pass(const std::shared_ptr<const Event>& event, EntrantId entrant, const Place& place,
                      const Reply<Pass>& reply) {
  const auto& settings = event->settings;
  if (!settings.has_queue()) {
    reply(Pass{.round = place.round, .expires_at = clock_.now() + settings.admission.pass_time});
    return;
  }
  const auto room = of(event->id);
  const auto ask = [=, this] {
    const auto& rules = event->settings.admission;
    const auto number = room->number_of(entrant, place.round);
    // Only a number that another process may just have called is worth a writer's time.
    if (number && *number <= room->line(rules).now_serving + std::int64_t{2} * rules.per_second) {
      writers_.submit(event->id, TakePass{room, entrant, place.round, *number}, reply);
      return;
    }
    const auto entry = room->roster().find(entrant);
    reply(refuse(entry && entry->round > place.round ? Reason::place_used : Reason::not_your_turn));
  };
  // Likewise, another process may know the number a moment sooner.
  const bool may_lag = clock_.now() >= settings.draw_closing_time() && !room->number_of(entrant, place.round);
  if (!may_lag || !ticker_->after_tick(ask)) ask();
}

Writers::From Rooms::lane_of(const Event& event, EntrantId entrant) {
  const bool was_let_in = !event.settings.has_queue() || of(event.id)->has_visited(entrant);
  return was_let_in ? Writers::From::crowd : Writers::From::outside;
}

void Rooms::stop() {
  ticker_->stop();
  for (const auto& sale : sales_with_lines()) {
    const auto room = tended(sale->event->id);
    auto joiners = room->room.take_joiners();
    if (!joiners.empty()) submit(sale->event->id, room, std::move(joiners), Time{});
  }
}

}  // namespace usher
