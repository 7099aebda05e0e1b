#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "admission/by_entrant.hpp"
#include "admission/draw.hpp"
#include "admission/tokens.hpp"

namespace usher {

struct Joiner {
  EntrantId entrant;
  Place place;
};

/// Gives out a line's numbers. The same calls in the same order give the same numbers in every process,
/// and a number never changes. One thread changes it; any may read it.
class Roster {
 public:
  /// An entrant's latest place.
  struct Entry {
    int round = 0;
    /// Counts from 1. There is none until the seal.
    std::optional<int> number;
  };

  /// The first place of each round counts. One that comes well after others that joined later was
  /// dropped by a crash, and shares the number of the neighbour that it would have had.
  void add(const Joiner& joiner);

  /// Numbers everyone so far: by lot those who joined by `closing_time`, and the rest behind them.
  void seal(const Draw& draw, Time closing_time);

  [[nodiscard]] std::optional<Entry> find(EntrantId entrant) const;
  [[nodiscard]] bool is_sealed() const { return sealed_; }
  /// The highest number, or before the seal, how many have joined.
  [[nodiscard]] int length() const { return length_; }
  /// How many were numbered by lot. For the thread that changes it.
  [[nodiscard]] int drawn() const { return static_cast<int>(lots_.size()); }

 private:
  struct Slot {
    int round = 0;
    /// Before the seal, the complement of an index into `unnumbered_`.
    int number = 0;
  };

  [[nodiscard]] int number_for(const Joiner& joiner);
  [[nodiscard]] int append(Time joined_at);

  ByEntrant<Slot> slots_;
  std::vector<Joiner> unnumbered_;
  std::optional<Draw> draw_;
  Time closing_time_;
  /// Of the drawn numbers, rising.
  std::vector<std::uint64_t> lots_;
  /// For each later number, the latest time of joining up to it.
  std::vector<Time> times_;
  std::atomic<bool> sealed_ = false;
  std::atomic<int> length_ = 0;
};

}  // namespace usher
