#pragma once

#include <string>
#include <vector>

#include "cases.hpp"
#include "rehearsal/organiser.hpp"

namespace usher::bench {

/// A stadium of 50,000 on sale, with `setup.count` buyers brought to where a measurement starts.
class Stage {
 public:
  enum class Buyers : std::uint8_t { enrolled, in_line, inside };

  Stage(const Setup& setup, Buyers buyers);

  /// Lines up buyers who are only enrolled, through the server at `url`, and waits until it knows them all.
  void join(const std::string& url);

  /// With the buyer's token, and their place or their pass. The target is relative to the event.
  [[nodiscard]] http::Call call(int buyer, std::string method, std::string_view target) const;

  /// For seats `2 * buyer` and the next, as in the baseline.
  [[nodiscard]] http::Call hold(int buyer) const;

  /// Throws unless the audit is clean and has two seats a buyer in this state.
  void check_audit(std::string_view seat_state) const;

 private:
  void enter();
  [[nodiscard]] int status_figure(const std::string& url, std::string_view name) const;

  Setup setup_;
  rehearsal::Organiser organiser_;
  std::vector<std::string> tokens_;
  std::string slug_;
  /// Each buyer's Usher-Place or Usher-Pass header.
  std::vector<std::pair<std::string, std::string>> proofs_;
};

}  // namespace usher::bench
