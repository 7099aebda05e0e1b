#pragma once

#include <string_view>

namespace usher::bench {

void print_figure(std::string_view what, double figure, std::string_view unit = {});

/// With its target, which is to be no higher than `limit`.
void print_figure(std::string_view what, double figure, std::string_view unit, double limit);

}  // namespace usher::bench
