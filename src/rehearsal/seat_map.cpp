#include "rehearsal/seat_map.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace usher::rehearsal {
namespace {

bool has_free_seat(char four_seats) { return ((four_seats | four_seats >> 1) & 0x55) != 0x55; }

}  // namespace

const std::string& LatestMap::states_of(std::string_view encoded) {
  if (encoded != encoded_) {
    states_ = from_base64(encoded).value();
    encoded_ = encoded;
  }
  return states_;
}

Shown shown_state(std::string_view states, SeatId seat) {
  return static_cast<Shown>(static_cast<unsigned char>(states.at(seat / 4)) >> (seat % 4 * 2) & 3);
}

std::vector<SeatId> pick_seats(std::string_view states, int seat_count, SeatId start, int quantity) {
  const auto is_free = [&](SeatId seat) {
    return seat < seat_count && shown_state(states, seat) == Shown::available;
  };
  const auto first_free = [&](SeatId seat) {
    while (seat < seat_count && !is_free(seat)) seat += has_free_seat(states[seat / 4]) ? 1 : 4 - seat % 4;
    return seat;
  };
  auto seat = first_free(start);
  if (seat >= seat_count) seat = first_free(0);
  std::vector<SeatId> seats;
  for (; is_free(seat) && std::ssize(seats) < quantity; ++seat) seats.push_back(seat);
  return seats;
}

std::vector<SeatId> seats_of(const json::value& list) {
  std::vector<SeatId> seats;
  for (const auto& item : list.as_array()) seats.push_back(item.at("seat").at("id").to_number<SeatId>());
  std::ranges::sort(seats);
  return seats;
}

}  // namespace usher::rehearsal
