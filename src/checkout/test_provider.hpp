#pragma once

#include <mutex>
#include <vector>

#include "base/ticker.hpp"
#include "db/connection.hpp"
#include "payments/provider.hpp"

namespace usher {

/// Moves no money, but keeps books of its own, in transactions of its own. So it charges, as a real
/// provider does, whether or not Usher lives to hear of it. The payment method says how it behaves.
class TestProvider final : public Provider {
 public:
  explicit TestProvider(const std::string& database_url);

  void check_method(std::string_view method) const override;
  void send(PaymentCall call, Answer answer) override;

  void stop() override { ticker_.stop(); }

 private:
  struct Waiting {
    PaymentCall call;
    Answer answer;
  };

  void answer_waiting();

  db::Connection connection_;
  std::mutex mutex_;
  std::vector<Waiting> waiting_;
  Ticker ticker_;
};

}  // namespace usher
