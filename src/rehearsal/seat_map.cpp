#include "rehearsal/seat_map.hpp"

#include <algorithm>

namespace usher::rehearsal {

Shown shown_state(std::string_view states, SeatId seat) {
  return static_cast<Shown>(static_cast<unsigned char>(states.at(seat / 4)) >> (seat % 4 * 2) & 3);
}

std::vector<SeatId> pick_seats(std::string_view states, int seat_count, SeatId start, int quantity) {
  const auto is_free = [&](SeatId seat) {
    return seat < seat_count && shown_state(states, seat) == Shown::available;
  };
  std::vector<SeatId> seats;
  for (int i = 0; i < seat_count && seats.empty(); ++i) {
    for (auto seat = (start + i) % seat_count; is_free(seat) && std::ssize(seats) < quantity; ++seat) {
      seats.push_back(seat);
    }
  }
  return seats;
}

std::vector<SeatId> seats_of(const json::value& list) {
  std::vector<SeatId> seats;
  for (const auto& item : list.as_array()) seats.push_back(item.at("seat").at("id").to_number<SeatId>());
  std::ranges::sort(seats);
  return seats;
}

}  // namespace usher::rehearsal
