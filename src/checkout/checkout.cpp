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

void Checkout::place(PlaceOrder order, Reply<Advanced> reply, Watcher watcher) {
  const auto& event = *order.seen;
  if (order.payment_method && event.settings.payments != Payments::none) {
    provider_.check_method(*order.payment_method);
  }
  order.room = rooms_.of(event.id);
  const auto lane = rooms_.lane_of(event, order.caller.entrant);
  writers_.submit(
      event.id, std::move(order),
      [this, reply = std::move(reply), watcher = std::move(watcher)](const Outcome<Advanced>& placed) {
        reply(placed);
        if (!placed || !placed->call) return;
        std::unique_lock lock{mutex_};
        watches_.emplace(placed->ref.order, Watch{watcher, Steady::now() + patience});
        lock.unlock();
        call_provider(*placed);
      },
      lane);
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
  std::unique_lock lock{mutex_};
  std::erase_if(watches_, [now = Steady::now()](const auto& entry) { return entry.second.until < now; });
  std::erase_if(being_taken_up_, [](const auto& entry) { return entry.second == 0; });
  // An event whose writer is behind waits for it, and holds up no other.
  const auto busy = db::column(being_taken_up_, [](const auto& entry) { return entry.first; });
  lock.unlock();

  const auto count = [this](EventId event, int change) {
    const std::scoped_lock counting{mutex_};
    being_taken_up_[event] += change;
  };
  for (auto row : connection_.run(sql::due_orders, busy)) {
    OrderRef ref;
    row.into(ref.event, ref.order, ref.entrant, ref.hold);
    count(ref.event, 1);
    advance(ref, std::nullopt, [count, event = ref.event] { count(event, -1); });
  }
}

}  // namespace usher
