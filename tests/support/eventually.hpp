#pragma once

#include <chrono>
#include <functional>

namespace usher::testing {

/// Asks until the condition holds; false if it never did. The patience is for a crowded machine:
/// `ASSERT_TRUE(eventually([&] { return mail.size() == 1; }));`
[[nodiscard]] bool eventually(const std::function<bool()>& condition,
                              std::chrono::seconds patience = std::chrono::seconds{60});

}  // namespace usher::testing
