#include "checkout/test_provider.hpp"

#include <charconv>
#include <unordered_map>

#include "base/errors.hpp"
#include "checkout/test_provider.sql.hpp"
#include "sale/writers.hpp"

namespace usher {

constexpr auto names_of(PaymentState /*unused*/) {
  return std::to_array<std::string_view>(
      {"unconfirmed", "processing", "charged", "declined", "cancelled", "refunded"});
}

namespace {

constexpr std::string_view slow_prefix = "test_slow_";
constexpr std::int32_t longest_delay_ms = 86'400'000;

/// In milliseconds; nothing for a method that is not a slow one.
std::optional<std::int32_t> delay_of(std::string_view method) {
  if (!method.starts_with(slow_prefix)) return std::nullopt;
  method.remove_prefix(slow_prefix.size());
  std::int32_t delay = 0;
  const auto [end, error] = std::from_chars(method.begin(), method.end(), delay);
  if (error != std::errc{} || end != method.end() || delay < 0 || delay > longest_delay_ms)
    return std::nullopt;
  return delay;
}

PaymentState outcome_of(const PaymentCall& call) {
  if (call.step == PaymentStep::cancel) return PaymentState::cancelled;
  return call.method == "test_decline" ? PaymentState::declined : PaymentState::charged;
}

std::int32_t delay_before_outcome(const PaymentCall& call) {
  return call.step == PaymentStep::cancel ? 0 : delay_of(call.method).value_or(0);
}

std::unordered_map<std::string, PaymentState> book(db::Connection& connection,
                                                   const std::vector<PaymentCall>& calls) {
  std::vector<PaymentCall> deciding;
  for (const auto& call : calls) {
    if (call.step == PaymentStep::refund) connection.queue(sql::refund_test_payment, call.payment_id);
    if (call.step == PaymentStep::confirm || call.step == PaymentStep::cancel) deciding.push_back(call);
  }
  connection.queue(sql::enter_test_payments, db::column(deciding, &PaymentCall::payment_id),
                   db::column(deciding, &PaymentCall::event), db::column(deciding, &PaymentCall::amount),
                   db::column(deciding, outcome_of), db::column(deciding, delay_before_outcome));
  std::unordered_map<std::string, PaymentState> states;
  for (auto row : connection.run(sql::test_payment_states, db::column(calls, &PaymentCall::payment_id))) {
    auto id = row.next<std::string>();
    states.emplace(std::move(id), row.next<PaymentState>());
  }
  return states;
}

}  // namespace

TestProvider::TestProvider(const std::string& database_url)
    : connection_{database_url, keyed_lookups_setup},
      ticker_{"test provider", std::chrono::minutes{1}, [this] { answer_waiting(); }} {}

void TestProvider::check_method(std::string_view method) const {
  if (method == "test_ok" || method == "test_decline" || method == "test_no_reply" || delay_of(method))
    return;
  throw InvalidInput{
      "`payment_method` must be test_ok, test_decline, test_no_reply or test_slow_<ms>, up to {}",
      longest_delay_ms};
}

void TestProvider::send(PaymentCall call, Answer answer) {
  if (call.step == PaymentStep::create) {
    answer(Payment{.id = "test_" + call.order.text()});
    return;
  }
  {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back({std::move(call), std::move(answer)});
  }
  ticker_.nudge();
}

// If the database is away, these calls go unanswered, and the saga asks again.
void TestProvider::answer_waiting() {
  std::unique_lock lock{mutex_};
  const auto waiting = std::exchange(waiting_, {});
  lock.unlock();
  if (waiting.empty()) return;

  std::vector<PaymentCall> calls;
  calls.reserve(waiting.size());
  for (const auto& entry : waiting) calls.push_back(entry.call);
  auto states = book(connection_, calls);
  for (const auto& [call, answer] : waiting) {
    const bool is_lost = call.step == PaymentStep::confirm && call.method == "test_no_reply";
    answer(is_lost ? std::nullopt : std::optional{Payment{call.payment_id, states[call.payment_id]}});
  }
}

}  // namespace usher
