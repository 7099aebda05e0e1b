#include "sale/availability.hpp"

#include <map>

namespace usher {

Availability::Availability(const Inventory& inventory)
    : event{inventory.event()},
      version{inventory.version()},
      remaining{inventory.remaining()},
      seat_map((inventory.seats().size() + 3) / 4, '\0'),
      pools{inventory.pools()},
      snapshot{inventory.snapshot()} {
  const auto& seats = event->layout().seats;
  std::map<std::pair<std::uint16_t, std::uint16_t>, int> counts;
  auto count = counts.end();
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const auto state = inventory.seats()[seat];
    seat_map[seat / 4] =
        static_cast<char>(seat_map[seat / 4] | (std::to_underlying(state) << (seat % 4 * 2)));
    if (state == SeatState::off_sale) continue;
    // Most seats are of the same pair as the one before.
    const std::pair pair{seats[seat].section, seats[seat].category};
    if (count == counts.end() || count->first != pair) count = counts.try_emplace(pair).first;
    count->second += int{state == SeatState::available};
  }
  for (const auto& [pair, available] : counts) sections.push_back({pair.first, pair.second, available});
}

}  // namespace usher
