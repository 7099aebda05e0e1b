#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"
#include "venue/layout.hpp"

namespace usher::rehearsal {

/// Decodes a seat map once, however many buyers in a row are sent it.
class LatestMap {
 public:
  /// Valid until the next call. Throws unless it is base64.
  [[nodiscard]] const std::string& states_of(std::string_view encoded);

 private:
  std::string encoded_;
  std::string states_;
};

enum class Shown : std::uint8_t { available, held, sold, off_sale };

/// `states` is a decoded seat map.
[[nodiscard]] Shown shown_state(std::string_view states, SeatId seat);

/// Up to `quantity` free seats with consecutive ids, from the first free one at or after `start`, going round
/// at the end. Empty if none is free.
[[nodiscard]] std::vector<SeatId> pick_seats(std::string_view states, int seat_count, SeatId start,
                                             int quantity);

/// The seats of a list of items or tickets, in rising order.
[[nodiscard]] std::vector<SeatId> seats_of(const json::value& list);

}  // namespace usher::rehearsal
