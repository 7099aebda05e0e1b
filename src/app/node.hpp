#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/options.hpp"

namespace usher {

/// One running Usher: every part, wired together, from the port to the database.
class Node {
 public:
  /// Returns once it is serving. Throws, with the cause, if it cannot.
  explicit Node(const ServeOptions& options);
  /// Answers the requests in hand, commits what is queued, and stops.
  ~Node();

  [[nodiscard]] std::string url() const;
  /// The owner's API key, if this start made it.
  [[nodiscard]] const std::optional<std::string>& new_admin_key() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace usher
