#include "sale/holding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/crypto.hpp"
#include "sale/hold_book.hpp"

namespace usher {
namespace {

int quantity_of(const PickedSeats& picked) { return static_cast<int>(picked.seats.size()); }
int quantity_of(const Wish& wish) { return wish.quantity; }
int quantity_of(const FromPool& wanted) { return wanted.quantity; }

// What was meant, so that the same request in other JSON counts as the same.
std::string describe(PickedSeats picked) {
  std::ranges::sort(picked.seats);
  return fmt::format("seats {}", fmt::join(picked.seats, " "));
}

std::string describe(const Wish& wish) {
  return fmt::format("best {} {} {} {}", wish.quantity, wish.section ? *wish.section : -1,
                     wish.category ? *wish.category : -1, wish.split);
}

std::string describe(const FromPool& wanted) {
  return fmt::format("pool {} {}", wanted.quantity, wanted.pool);
}

std::string hash_of(const Choice& choice) {
  const auto meaning = std::visit([](const auto& chosen) { return describe(chosen); }, choice);
  return std::string{sha256(meaning).bytes().substr(0, 16)};
}

Items priced(const Event& event, SeatBlock seats) {
  Items items{.seats = std::move(seats)};
  for (const auto seat : items.seats) items.amounts.push_back(event.price_of(seat).value());
  return items;
}

Outcome<Items> allocate(Batch& batch, const PickedSeats& picked) {
  const auto& free_seats = batch.stock().free_seats();
  SeatBlock taken;
  std::ranges::copy_if(picked.seats, std::back_inserter(taken),
                       [&](SeatId seat) { return !free_seats.is_free(seat); });
  if (taken.empty()) return priced(batch.event(), picked.seats);
  return refuse({.reason = Reason::seats_taken,
                 .seats = std::move(taken),
                 .alternatives = alternatives(free_seats, picked.seats, batch.random())});
}

Outcome<Items> allocate(Batch& batch, const Wish& wish) {
  auto seats = best_seats(batch.stock().free_seats(), wish, batch.random());
  if (seats) return priced(batch.event(), std::move(*seats));
  return refuse(seats.error() == Shortfall::not_enough ? Reason::not_enough : Reason::not_together);
}

Outcome<Items> allocate(Batch& batch, const FromPool& wanted) {
  const auto pool = batch.event().find_pool(wanted.pool);
  if (!pool) return refuse(Reason::not_enough);
  Items items{.amounts = std::vector(wanted.quantity, batch.settings().pools[*pool].amount),
              .pool = wanted.pool};
  if (!batch.stock().has_free(items)) return refuse(Reason::not_enough);
  return items;
}

}  // namespace

void TakeHold::prepare(Batch& batch) const {
  batch.book<HoldBook>().want(caller.entrant, {}, idempotency_key);
}

std::optional<Outcome<Made<Hold>>> TakeHold::repeat(Batch& batch) const {
  const auto* earlier =
      idempotency_key ? batch.book<HoldBook>().find_by_key(caller, *idempotency_key) : nullptr;
  if (earlier == nullptr) return std::nullopt;
  if (earlier->request_hash != hash_of(choice)) return refuse(Reason::idempotency_mismatch);
  return Made<Hold>{.thing = *earlier, .repeated = true};
}

Outcome<Made<Hold>> TakeHold::decide(Batch& batch) const {
  const auto& settings = batch.settings();
  if (!batch.event().has_same_terms(*seen)) return refuse(Reason::unavailable);
  if (auto answer = repeat(batch)) return std::move(*answer);
  if (!is_selling(settings, batch.now())) return refuse(Reason::not_on_sale);
  if (settings.seat_choice == SeatChoice::best_only && std::holds_alternative<PickedSeats>(choice)) {
    return refuse(Reason::best_only);
  }
  auto& holds = batch.book<HoldBook>();
  if (const auto* open = holds.open_hold(caller.entrant)) {
    return refuse({.reason = Reason::hold_exists, .hold = open->id});
  }
  if (!holds.within_limit(caller.entrant,
                          std::visit([](const auto& chosen) { return quantity_of(chosen); }, choice))) {
    return refuse(Reason::limit_reached);
  }
  auto items = std::visit([&](const auto& chosen) { return allocate(batch, chosen); }, choice);
  if (!items) return refuse(std::move(items.error()));
  return Made<Hold>{holds.add({.id = HoldId::fresh(),
                               .owner = caller,
                               .expires_at = batch.now() + settings.hold_time,
                               .items = std::move(*items),
                               .idempotency_key = idempotency_key,
                               .request_hash = idempotency_key ? hash_of(choice) : ""})};
}

void ReleaseHold::prepare(Batch& batch) const { batch.book<HoldBook>().want(caller.entrant, hold); }

Outcome<Done> ReleaseHold::decide(Batch& batch) const {
  auto& holds = batch.book<HoldBook>();
  auto* found = hold ? holds.find(caller, *hold) : holds.open_hold(caller.entrant);
  if (found == nullptr) return hold ? Outcome<Done>{refuse(Reason::not_found)} : Done{};
  if (found->status == HoldStatus::paying) return refuse(Reason::payment_in_progress);
  if (found->status == HoldStatus::live) holds.set_status(*found, HoldStatus::ended);
  return Done{};
}

}  // namespace usher
