#include "sale/catalog.hpp"

#include <set>

#include "base/log.hpp"
#include "sale/catalog.sql.hpp"
#include "sale/events.hpp"
#include "sale/events.sql.hpp"
#include "sale/inventory.sql.hpp"
#include "sale/writers.hpp"

namespace usher {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

constexpr auto interval = 200ms;
constexpr auto stale_after = 2s;

}  // namespace

Catalog::Catalog(const std::string& database_url, Venues& venues, Clock& clock)
    : connection_{database_url, keyed_lookups_setup}, venues_{venues}, clock_{clock} {
  clock_.set(connection_.run(sql::database_clock).only().next<Time>());
  refresh();
  ticker_ = std::make_unique<Ticker>("catalog", interval, [this] { refresh(); });
}

Catalog::Entry Catalog::find(std::string_view slug) const {
  const std::scoped_lock lock{mutex_};
  const auto found = entries_.find(slug);
  return found == entries_.end() ? nullptr : found->second;
}

std::vector<Catalog::Entry> Catalog::all() const {
  std::vector<Entry> entries;
  const std::scoped_lock lock{mutex_};
  entries.reserve(entries_.size());
  for (const auto& [slug, entry] : entries_) entries.push_back(entry);
  return entries;
}

bool Catalog::is_current() const { return Steady::now() - refreshed_at_.load() < stale_after; }

void Catalog::refresh() {
  const auto asked_at = Steady::now();
  const auto database_now = connection_.run(sql::database_clock).only().next<Time>();
  // A slow answer says little about the time.
  if (Steady::now() - asked_at < 20ms) clock_.set(database_now);

  db::Transaction snapshot{connection_, db::Transaction::Kind::snapshot};
  for (auto row : connection_.run(sql::event_revisions)) {
    const auto id = row.next<EventId>();
    const auto known = inventories_.find(id);
    if (known != inventories_.end() && known->second.event()->revision == row.next<std::int32_t>()) continue;
    load(id);
  }
  const auto entries = connection_.run(
      sql::feeds_since, db::column(inventories_, [](const auto& entry) { return entry.first; }),
      db::column(inventories_, [](const auto& entry) { return entry.second.version(); }));
  snapshot.commit();

  std::set<const Inventory*> changed;
  for (auto entry : entries) {
    auto& inventory = inventories_.at(entry.next<EventId>());
    inventory.follow(entry);
    changed.insert(&inventory);
  }
  for (const auto* inventory : changed) publish(*inventory);
  refreshed_at_ = asked_at;
}

void Catalog::load(EventId id) {
  try {
    Inventory inventory{connection_, load_event(connection_, venues_, id)};
    publish(inventories_.insert_or_assign(id, std::move(inventory)).first->second);
    ++edition_;
    unreadable_.erase(id);
  } catch (const InvalidInput& error) {
    // One damaged event must not take the others off sale.
    if (unreadable_.insert(id).second)
      log::error("Event {} cannot be read: {}", std::to_underlying(id), error.what());
  }
}

void Catalog::publish(const Inventory& inventory) {
  auto entry = std::make_shared<const Availability>(inventory);
  const std::scoped_lock lock{mutex_};
  entries_[inventory.event()->settings.slug].swap(entry);
}

}  // namespace usher
