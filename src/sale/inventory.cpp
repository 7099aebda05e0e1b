#include "sale/inventory.hpp"

#include "sale/inventory.sql.hpp"

namespace usher {

Inventory::Inventory(db::Connection& connection, std::shared_ptr<const Event> event)
    : event_{std::move(event)},
      version_{connection.run(sql::latest_feed_seq, event_->id).only().next<std::int64_t>()},
      seats_(event_->layout().seats.size(), SeatState::available) {
  seats_by_state_[std::to_underlying(SeatState::available)] = std::ssize(seats_);
  for (SeatId seat = 0; seat < std::ssize(seats_); ++seat) {
    if (!event_->price_of(seat)) set(seat, SeatState::off_sale);
  }
  for (auto row : connection.run(sql::taken_seats, event_->id)) {
    const auto seat = row.next<SeatId>();
    set(seat, row.next<SeatState>());
  }

  for (const auto& offered : event_->settings.pools) pools_.push_back({.capacity = offered.capacity});
  for (auto row : connection.run(sql::pool_counts, event_->id)) {
    auto& count = pool(row.next<std::string_view>());
    row.into(count.held, count.sold);
  }
}

Remaining Inventory::remaining() const {
  Remaining remaining{.available = seats_by_state_[std::to_underlying(SeatState::available)],
                      .held = seats_by_state_[std::to_underlying(SeatState::held)]};
  for (const auto& count : pools_) {
    remaining.available += count.available();
    remaining.held += count.held;
  }
  return remaining;
}

std::vector<SeatId> Inventory::follow(db::Row entry) {
  if (entry.next<std::int64_t>() != version_ + 1) throw db::Error{"The feed has a gap"};
  ++version_;
  auto seats = entry.next<std::vector<SeatId>>();
  const auto states = entry.next<std::vector<std::int16_t>>();
  for (std::size_t i = 0; i < seats.size(); ++i) set(seats[i], static_cast<SeatState>(states.at(i)));

  const auto names = entry.next<std::vector<std::string_view>>();
  const auto held = entry.next<std::vector<std::int32_t>>();
  const auto sold = entry.next<std::vector<std::int32_t>>();
  for (std::size_t i = 0; i < names.size(); ++i) {
    auto& count = pool(names[i]);
    count.held = held.at(i);
    count.sold = sold.at(i);
  }
  return seats;
}

void Inventory::set(SeatId seat, SeatState state) {
  --seats_by_state_[std::to_underlying(std::exchange(seats_.at(seat), state))];
  ++seats_by_state_[std::to_underlying(state)];
}

PoolCount& Inventory::pool(std::string_view name) { return pools_[event_->find_pool(name).value()]; }

}  // namespace usher
