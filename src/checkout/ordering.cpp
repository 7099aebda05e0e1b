#include "checkout/ordering.hpp"

#include "admission/pass_book.hpp"
#include "checkout/order_book.hpp"
#include "sale/hold_book.hpp"

namespace usher {
namespace {

void want_pass(Batch& batch, Room& room, EntrantId entrant) {
  if (batch.settings().has_queue()) batch.book<PassBook>(room).want(entrant);
}

/// One order and its hold, while a batch moves them on.
class Deal {
 public:
  Deal(Batch& batch, Room& room, Order& order, Hold& hold)
      : batch_{batch}, room_{room}, order_{order}, hold_{hold} {}

  [[nodiscard]] bool has_seats() const {
    return hold_.status == HoldStatus::paying && hold_.order == order_.id;
  }

  /// Carries the move out, and saves the order.
  Advanced make(Move move, bool is_new = false) {
    const auto status_before = order_.status;
    apply(move.effect);
    if (move.effect == Effect::settle && order_.status == OrderStatus::too_late)
      move.step = PaymentStep::refund;
    order_.due_at = next_due(order_, has_seats(), move.step, batch_.now());
    batch_.book<OrderBook>().save(order_);

    Advanced advanced{.ref = {batch_.event().id, order_.id, order_.owner.entrant, hold_.id}};
    if (is_new || order_.status != status_before)
      advanced.purchase = {order_, hold_.items, std::move(tickets_)};
    if (move.step) advanced.call = call_for(*move.step);
    return advanced;
  }

 private:
  void apply(Effect effect) {
    switch (effect) {
      case Effect::none: break;
      case Effect::settle: settle(); break;
      case Effect::decline: fail(Failure::card_declined); break;
      case Effect::time_out: fail(Failure::payment_timeout); break;
      case Effect::release: holds().set_status(hold_, HoldStatus::ended); break;
      case Effect::refunded: order_.refunded = order_.charged; break;
    }
  }

  [[nodiscard]] bool can_reclaim() {
    return hold_.status == HoldStatus::ended && batch_.stock().has_free(hold_.items) &&
           holds().within_limit(order_.owner.entrant, hold_.items.count());
  }

  void settle() {
    order_.charged = order_.total;
    order_.failure.reset();
    if (!has_seats() && !can_reclaim()) {
      turn_away();
      return;
    }
    order_.status = OrderStatus::paid;
    hold_.order = order_.id;
    holds().set_status(hold_, HoldStatus::bought);
    tickets_ = batch_.book<OrderBook>().issue_tickets(order_, hold_.items);
    if (batch_.settings().has_queue())
      batch_.book<PassBook>(room_).end(order_.owner.entrant, order_.created_at);
  }

  void turn_away() {
    order_.status = OrderStatus::too_late;
    batch_.book<OrderBook>().announce_refund(order_);
    if (hold_.items.pool) return;
    for (const auto& block : alternatives(batch_.stock().free_seats(), hold_.items.seats, batch_.random())) {
      order_.alternatives.insert(order_.alternatives.end(), block.begin(), block.end());
    }
  }

  void fail(Failure failure) {
    order_.status = OrderStatus::failed;
    order_.failure = failure;
    if (!has_seats()) return;
    const bool may_retry = failure == Failure::card_declined &&
                           ++hold_.declines < batch_.settings().payment_attempts &&
                           batch_.now() < hold_.expires_at;
    holds().set_status(hold_, may_retry ? HoldStatus::live : HoldStatus::ended);
  }

  [[nodiscard]] PaymentCall call_for(PaymentStep step) const {
    return {.step = step,
            .event = batch_.event().id,
            .order = order_.id,
            .amount = order_.total,
            .currency = batch_.settings().currency,
            .method = order_.payment_method.value_or(""),
            .payment_id = order_.payment_id.value_or("")};
  }

  HoldBook& holds() { return batch_.book<HoldBook>(); }

  Batch& batch_;
  Room& room_;
  Order& order_;
  Hold& hold_;
  std::vector<Ticket> tickets_;
};

}  // namespace

void PlaceOrder::prepare(Batch& batch) const {
  batch.book<HoldBook>().want(caller.entrant, hold);
  batch.book<OrderBook>().want(caller.buyer, idempotency_key);
  want_pass(batch, *room, caller.entrant);
}

Outcome<Advanced> PlaceOrder::decide(Batch& batch) const {
  if (!batch.event().has_same_terms(*seen)) return refuse(Reason::unavailable);
  auto& orders = batch.book<OrderBook>();
  if (const auto* earlier = orders.find(caller.buyer, idempotency_key)) {
    if (earlier->hold != hold || earlier->payment_method != payment_method) {
      return refuse(Reason::idempotency_mismatch);
    }
    return Advanced{.ref = {batch.event().id, earlier->id, caller.entrant, hold}};
  }
  auto& holds = batch.book<HoldBook>();
  auto* found = holds.find(caller, hold);
  if (found == nullptr) return refuse(Reason::not_found);
  if (found->status == HoldStatus::ended) return refuse(Reason::hold_expired);
  if (found->status == HoldStatus::bought)
    return refuse({.reason = Reason::hold_expired, .order = found->order});
  if (found->status == HoldStatus::paying)
    return refuse({.reason = Reason::order_exists, .order = found->order});
  const auto total = found->items.total();
  const bool is_free = total == Money{};
  if (!is_free && !payment_method) return refuse(Reason::payment_method_required);

  auto& order = orders.add({.id = OrderId::fresh(),
                            .owner = caller,
                            .hold = hold,
                            .created_at = batch.now(),
                            .total = total,
                            .idempotency_key = idempotency_key,
                            .payment_method = payment_method});
  found->order = order.id;
  holds.set_status(*found, HoldStatus::paying);
  return Deal{batch, *room, order, *found}.make(
      is_free ? Move{.effect = Effect::settle} : Move{.step = PaymentStep::create}, true);
}

void AdvanceOrder::prepare(Batch& batch) const {
  batch.book<HoldBook>().want(ref.entrant, ref.hold);
  batch.book<OrderBook>().want(ref.order);
  if (report && report->payment && report->payment->state == PaymentState::charged) {
    want_pass(batch, *room, ref.entrant);
  }
}

Outcome<Advanced> AdvanceOrder::decide(Batch& batch) const {
  auto* order = batch.book<OrderBook>().find(ref.order);
  auto* hold = order == nullptr ? nullptr : batch.book<HoldBook>().find(order->owner, ref.hold);
  if (hold == nullptr) return refuse(Reason::not_found);
  const auto now = batch.now();
  Deal deal{batch, *room, *order, *hold};
  if (!report) {
    if (!order->due_at || *order->due_at > now) return Advanced{.ref = ref};
    return deal.make({.step = step_when_due(*order, deal.has_seats(), now)});
  }
  if (report->payment && !order->payment_id) {
    order->payment_id = report->payment->id;
    order->deadline = now + batch.settings().payment_time;
  }
  return deal.make(move_after(*order, deal.has_seats(), *report, now));
}

}  // namespace usher
