#pragma once

#include <string>
#include <vector>

namespace usher {

/// A plan in the pretix format with exactly that many seats: three tiers around a standing floor, open
/// towards the stage. Throws InvalidInput unless `seats` is from 1 to `max_seats`.
[[nodiscard]] std::string stadium_plan(int seats);

/// Dearest first. A stadium has them all, unless it has fewer seats than there are categories.
[[nodiscard]] std::vector<std::string> stadium_categories();

}  // namespace usher
