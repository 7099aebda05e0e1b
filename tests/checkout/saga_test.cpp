#include "checkout/saga.hpp"

#include <gtest/gtest.h>

namespace usher {
namespace {

using namespace std::chrono_literals;
using enum PaymentState;
using enum PaymentStep;

constexpr Time now{std::chrono::days{20'000}};

Order confirming() { return {.created_at = now, .total = {100}, .payment_id = "p", .deadline = now + 10s}; }

Order with(Order order, OrderStatus status, Money charged_amount = {}) {
  order.status = status;
  order.charged = charged_amount;
  return order;
}

Report report(PaymentStep step, PaymentState state) { return {step, Payment{"p", state}}; }

TEST(Saga, ConfirmsOnlyWhileTheHoldStands) {
  EXPECT_EQ(move_after(confirming(), true, report(create, unconfirmed), now).step, confirm);
  EXPECT_EQ(move_after(confirming(), false, report(fetch, unconfirmed), now).step, cancel);
  EXPECT_EQ(move_after(confirming(), true, report(fetch, unconfirmed), now + 10s).step, cancel);
}

TEST(Saga, SettlesAnUnknownOutcomeByFetching) {
  EXPECT_EQ(move_after(confirming(), true, {.step = confirm}, now).step, fetch);
  EXPECT_EQ(step_when_due(confirming(), true, now), fetch);
  EXPECT_EQ(move_after(confirming(), true, {.step = fetch}, now).step, std::nullopt);
}

TEST(Saga, AnOutageBeforeTheConfirmationReleasesNothing) {
  const Order queued{.created_at = now};
  EXPECT_EQ(step_when_due(queued, true, now + 24h), create);
  EXPECT_EQ(move_after(queued, true, {.step = create}, now + 24h).effect, Effect::none);
  EXPECT_EQ(next_due(queued, true, std::nullopt, now + 24h), now + 24h + 30s);
}

TEST(Saga, AtTheDeadlineItCancelsOrElseReleasesAndKeepsAsking) {
  const auto late = now + 10s;
  EXPECT_EQ(next_due(confirming(), true, fetch, late - 1s), late);
  EXPECT_EQ(step_when_due(confirming(), true, late), cancel);
  EXPECT_EQ(move_after(confirming(), true, report(cancel, cancelled), late).effect, Effect::time_out);
  EXPECT_EQ(move_after(confirming(), true, report(cancel, processing), late).effect, Effect::release);
  EXPECT_EQ(move_after(confirming(), true, {.step = cancel}, late).effect, Effect::release);
  EXPECT_EQ(step_when_due(confirming(), false, late), fetch);
  EXPECT_GT(next_due(confirming(), false, std::nullopt, late), late);
}

TEST(Saga, NoChargeIsIgnoredAndNoneCountsTwice) {
  for (const auto step : {confirm, fetch, cancel}) {
    const auto news = report(step, charged);
    EXPECT_EQ(move_after(confirming(), false, news, now).effect, Effect::settle);
    EXPECT_EQ(move_after(with(confirming(), OrderStatus::failed), false, news, now).effect, Effect::settle);
    EXPECT_EQ(move_after(with(confirming(), OrderStatus::too_late, {100}), false, news, now).effect,
              Effect::none);
  }
}

TEST(Saga, NoStaleReportDisturbsAPaidOrder) {
  const auto paid = with(confirming(), OrderStatus::paid, {100});
  for (const auto step : {create, confirm, fetch, cancel}) {
    for (const auto state : {unconfirmed, processing, charged, declined, cancelled}) {
      const auto move = move_after(paid, false, report(step, state), now);
      EXPECT_EQ(move.effect, Effect::none);
      EXPECT_EQ(move.step, std::nullopt);
    }
  }
  EXPECT_EQ(next_due(paid, false, std::nullopt, now), std::nullopt);
}

TEST(Saga, ARefundIsOwedUntilTheProviderConfirmsIt) {
  auto order = with(confirming(), OrderStatus::too_late, {100});
  EXPECT_EQ(step_when_due(order, false, now), refund);
  EXPECT_EQ(move_after(order, false, {.step = refund}, now).effect, Effect::none);
  EXPECT_NE(next_due(order, false, std::nullopt, now), std::nullopt);
  EXPECT_EQ(move_after(order, false, report(refund, refunded), now).effect, Effect::refunded);
  order.refunded = order.charged;
  EXPECT_EQ(next_due(order, false, std::nullopt, now), std::nullopt);
}

TEST(Saga, ASecondPaymentForTheSameOrderIsNeverConfirmed) {
  EXPECT_EQ(move_after(confirming(), true, {create, Payment{"other", unconfirmed}}, now).step, std::nullopt);
}

}  // namespace
}  // namespace usher
