#include "figures.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

namespace usher::bench {

void print_figure(std::string_view what, double figure, std::string_view unit) {
  const int decimals = figure >= 100 || figure == std::round(figure) ? 0 : 1 + int{figure < 10};
  fmt::print("  {:<54}{:>10.{}f} {}\n", what, figure, decimals, unit);
  std::fflush(stdout);
}

void print_figure(std::string_view what, double figure, std::string_view unit, double limit) {
  print_figure(what, figure,
               fmt::format("{:<6} at most {}: {}", unit, limit, figure <= limit ? "met" : "MISSED"));
}

}  // namespace usher::bench
