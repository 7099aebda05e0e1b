#include "api/backlogs.hpp"

#include "api/backlogs.sql.hpp"

namespace usher::api {

Backlogs::Counts Backlogs::count_in(db::Connection& connection) {
  Counts counts;
  for (auto row : connection.run(sql::count_due_orders)) {
    auto& queue = counts.payments[row.next<EventId>()];
    row.into(queue.length, queue.longest_wait);
  }
  for (auto row : connection.run(sql::count_orders_in_trouble))
    row.into(counts.in_trouble[row.next<EventId>()]);
  for (auto row : connection.run(sql::count_unsent_mail)) {
    auto& queue = counts.mail[row.next<std::string>()];
    row.into(queue.length, queue.longest_wait);
  }
  return counts;
}

void Backlogs::count(db::Desk& desk, std::function<void()> then) {
  // The last job to let go of this calls `then`.
  const std::shared_ptr<void> all_done{nullptr, [then = std::move(then)](void*) { then(); }};
  const std::scoped_lock lock{mutex_};
  desk.each([&](db::Workers& workers) {
    const auto job = [this, shard = &workers, all_done](db::Connection& connection) {
      Counts counts;
      try {
        counts = count_in(connection);
      } catch (const db::Error&) {
        counts = {};  // usher_shard_up tells of it.
      }
      const std::scoped_lock lock{mutex_};
      counts_[shard] = std::move(counts);
      counting_.erase(shard);
    };
    if (!counting_.contains(&workers) && workers.submit(job)) counting_.insert(&workers);
  });
}

void Backlogs::read(const Catalog& catalog, std::vector<Reading>& readings) const {
  Counts all;
  std::unique_lock lock{mutex_};
  for (const auto& [shard, counts] : counts_) {
    all.payments.insert(counts.payments.begin(), counts.payments.end());
    all.in_trouble.insert(counts.in_trouble.begin(), counts.in_trouble.end());
    for (const auto& [kind, queue] : counts.mail) {
      auto& sum = all.mail[kind];
      sum = {sum.length + queue.length, std::max(sum.longest_wait, queue.longest_wait)};
    }
  }
  lock.unlock();

  decltype(Reading::labels) labels;
  const auto add = [&](const char* name, const char* help, auto value) {
    readings.push_back({name, help, static_cast<double>(value), labels});
  };
  for (const auto& sale : catalog.all()) {
    labels = {{"event", sale->event->settings.slug}};
    const auto& queue = all.payments[sale->event->id];
    add("usher_payments_waiting", "Orders that wait for their turn with the provider", queue.length);
    add("usher_payment_wait_seconds", "The longest that one of those has waited", queue.longest_wait);
    add("usher_orders_in_trouble", "Orders that staff should look at", all.in_trouble[sale->event->id]);
  }
  for (const auto& [kind, queue] : all.mail) {
    labels = {{"kind", kind}};
    add("usher_mail_waiting", "Mail that has yet to leave", queue.length);
    add("usher_mail_wait_seconds", "The age of the oldest, leaving out the deferred", queue.longest_wait);
  }
}

}  // namespace usher::api
