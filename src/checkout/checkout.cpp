#include "checkout/checkout.hpp"

#include "checkout/orders.sql.hpp"

namespace usher {
namespace {

using Steady = std::chrono::steady_clock;

constexpr std::chrono::milliseconds interval{100};

}  // namespace

Checkout::Checkout(const std::string& database_url, Writers& writers, Rooms& rooms, Provider& provider)
    : connection_{database_url, keyed_lookups_setup},
      writers_{writers},
      rooms_{rooms},
      provider_{provider},
      ticker_{"checkout", interval, [this] { take_up_due_orders(); }} {}

void Checkout::place(const Event& event, PlaceOrder order, Reply<Advanced> reply, Watcher watcher) {
  if (order.payment_method && event.settings.payments != Payments::none) {
    provider_.check_method(*order.payment_method);
  }
  order.room = rooms_.of(event.id);
  writers_.submit(
      event.id, std::move(order),
      [this, reply = std::move(reply), watcher = std::move(watcher)](const Outcome<Advanced>& placed) {
        reply(placed);
        if (!placed || !placed->call) return;
        std::unique_lock lock{mutex_};
        watches_.emplace(placed->ref.order, Watch{watcher, Steady::now() + patience});
        lock.unlock();
        call_provider(*placed);
      });
}

// Where this chain breaks, the order's lease runs out and it is taken up again.
void Checkout::advance(const OrderRef& ref, std::optional<Report> report, std::function<void()> then) {
  const auto reply = [this, then = std::move(then)](const Outcome<Advanced>& advanced) {
    if (advanced && advanced->purchase) tell_watcher(*advanced->purchase);
    if (advanced) call_provider(*advanced);
    if (then) then();
  };
  writers_.submit(ref.event, AdvanceOrder{rooms_.of(ref.event), ref, std::move(report)}, reply,
                  Writers::From::usher);
}

void Checkout::call_provider(const Advanced& advanced) {
  if (!advanced.call) return;
  provider_.send(*advanced.call,
                 [this, ref = advanced.ref, step = advanced.call->step](std::optional<Payment> payment) {
                   advance(ref, Report{step, std::move(payment)});
                 });
}

void Checkout::tell_watcher(const Purchase& purchase) {
  std::unique_lock lock{mutex_};
  const auto watch = watches_.extract(purchase.order.id);
  lock.unlock();
  if (watch) watch.mapped().watcher(purchase);
}

void Checkout::take_up_due_orders() {
  {
    const std::scoped_lock lock{mutex_};
    std::erase_if(watches_, [now = Steady::now()](const auto& entry) { return entry.second.until < now; });
  }
  if (being_taken_up_ > 0) return;
  for (auto row : connection_.run(sql::due_orders)) {
    OrderRef ref;
    row.into(ref.event, ref.order, ref.entrant, ref.hold);
    ++being_taken_up_;
    advance(ref, std::nullopt, [this] { --being_taken_up_; });
  }
}

}  // namespace usher
