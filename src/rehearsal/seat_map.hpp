#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "venue/layout.hpp"

namespace usher::rehearsal {

/// Up to `quantity` free seats with consecutive ids, from the first free one at or after `start`, going round
/// at the end. `states` is a decoded seat map. Empty if none is free.
[[nodiscard]] std::vector<SeatId> pick_seats(std::string_view states, int seat_count, SeatId start,
                                             int quantity);

/// The seats of a list of items or tickets, in rising order.
[[nodiscard]] std::vector<SeatId> seats_of(const json::value& list);

}  // namespace usher::rehearsal
