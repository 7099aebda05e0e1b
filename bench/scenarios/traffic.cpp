#include "traffic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "figures.hpp"

namespace usher::bench {
namespace {

void print_load(std::string_view kind, const std::vector<int>& by_second) {
  constexpr int window = 10;
  int busiest = 0;
  for (auto first = by_second.begin(); first != by_second.end(); ++first) {
    busiest = std::max(busiest, std::reduce(first, std::ranges::next(first, window, by_second.end())));
  }
  print_figure(fmt::format("Requests {}", kind), std::reduce(by_second.begin(), by_second.end()));
  print_figure(fmt::format("  in the busiest {} s", window), double{1} * busiest / window, "a second");
}

}  // namespace

void Traffic::add(std::vector<int>& by_second, http::Instant time) {
  const auto second = static_cast<std::size_t>((time - start_) / std::chrono::seconds{1});
  by_second.resize(std::max(by_second.size(), second + 1));
  ++by_second[second];
}

void Traffic::count(http::Instant due, const http::ClientPool::Outcome& outcome) {
  add(offered_, due);
  if (outcome && outcome->status < 500 && outcome->status != 429) return add(served_, http::now());
  ++failures_;
}

void Traffic::print() const {
  print_load("offered", offered_);
  print_load("served", served_);
}

}  // namespace usher::bench
