#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/id.hpp"
#include "db/connection.hpp"
#include "venue/layout.hpp"

namespace usher {

struct Venue {
  VenueId id;
  std::string name;
  Layout layout;
};

/// A venue never changes once saved. Each of these is one statement.
VenueId save_venue(db::Connection& connection, std::string_view name, const Layout& layout);

/// Throws db::Error for a layout that a newer Usher stored.
[[nodiscard]] std::optional<Venue> load_venue(db::Connection& connection, VenueId id);

}  // namespace usher
