#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sale/inventory.hpp"

namespace usher {

/// An event and what is left of it at one moment, as browsers are shown it. It never changes.
struct Availability {
  explicit Availability(const Inventory& inventory);

  /// The free seats of one category in one section.
  struct SectionCount {
    std::uint16_t section = 0;
    std::uint16_t category = 0;
    int available = 0;
  };

  std::shared_ptr<const Event> event;
  std::int64_t version = 0;
  Remaining remaining;
  /// Two bits a seat, lowest bits first.
  std::string seat_map;
  /// Every pair that is on sale, in the order of the layout's sections.
  std::vector<SectionCount> sections;
  std::vector<PoolCount> pools;
  /// All of the inventory, for edges. Never for the public.
  std::string snapshot;

  [[nodiscard]] SaleState state(Time now) const { return sale_state(event->settings, remaining, now); }
};

}  // namespace usher
