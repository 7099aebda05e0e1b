#include "admission/roster.hpp"

#include <algorithm>

namespace usher {
namespace {

/// Processes hand their joiners over well within this.
constexpr Seconds longest_handover{2};

/// An opening is stored in whole milliseconds, and whoever joined before it was rounded down is still in
/// time.
bool is_in_time(Time joined_at, Time closing_time) {
  return std::chrono::floor<std::chrono::milliseconds>(joined_at) <= closing_time;
}

template <class Key>
int count_below(const std::vector<Key>& sorted, Key key) {
  return static_cast<int>(std::ranges::lower_bound(sorted, key) - sorted.begin());
}

}  // namespace

void Roster::add(const Joiner& joiner) {
  const auto known = slots_.find(joiner.entrant);
  if (draw_) {
    if (known && known->round >= joiner.place.round) return;
    slots_.set(joiner.entrant, {joiner.place.round, number_for(joiner)});
  } else if (known) {
    auto& joined_at = unnumbered_[~known->number].place.joined_at;
    joined_at = std::min(joined_at, joiner.place.joined_at);
  } else {
    slots_.set(joiner.entrant, {joiner.place.round, ~length_++});
    unnumbered_.push_back(joiner);
  }
}

int Roster::number_for(const Joiner& joiner) {
  const auto drawn = static_cast<int>(lots_.size());
  const auto [round, joined_at] = joiner.place;
  if (draw_ && round == 0 && is_in_time(joined_at, closing_time_) && drawn > 0) {
    return std::min(count_below(lots_, draw_->lot_of(joiner.entrant)) + 1, drawn);
  }
  if (!times_.empty() && joined_at + longest_handover < times_.back()) {
    return drawn + count_below(times_, joined_at) + 1;
  }
  return append(joined_at);
}

int Roster::append(Time joined_at) {
  times_.push_back(times_.empty() ? joined_at : std::max(times_.back(), joined_at));
  return length_ = static_cast<int>(lots_.size() + times_.size());
}

void Roster::seal(const Draw& draw, Time closing_time) {
  std::vector<std::pair<std::uint64_t, EntrantId>> drawn;
  std::vector<std::pair<Time, EntrantId>> late;
  for (const auto& [entrant, place] : std::exchange(unnumbered_, {})) {
    if (is_in_time(place.joined_at, closing_time)) {
      drawn.emplace_back(draw.lot_of(entrant), entrant);
    } else {
      late.emplace_back(place.joined_at, entrant);
    }
  }
  std::ranges::sort(drawn);
  std::ranges::sort(late);

  // No pass comes before the seal, so all of these are in their first round.
  lots_.reserve(drawn.size());
  for (const auto& [lot, entrant] : drawn) {
    lots_.push_back(lot);
    slots_.set(entrant, {.number = static_cast<int>(lots_.size())});
  }
  for (const auto& [joined_at, entrant] : late) slots_.set(entrant, {.number = append(joined_at)});
  draw_ = draw;
  closing_time_ = closing_time;
  sealed_ = true;
}

std::optional<Roster::Entry> Roster::find(EntrantId entrant) const {
  const auto slot = slots_.find(entrant);
  if (!slot) return std::nullopt;
  return Entry{.round = slot->round, .number = slot->number > 0 ? std::optional{slot->number} : std::nullopt};
}

}  // namespace usher
