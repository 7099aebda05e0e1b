#include "rehearsal/rehearsal.hpp"

#include <boost/json.hpp>
#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "base/errors.hpp"
#include "http/text.hpp"
#include "rehearsal/buyer.hpp"
#include "rehearsal/organiser.hpp"
#include "rehearsal/record.hpp"
#include "rehearsal/report.hpp"
#include "rehearsal/seat_map.hpp"
#include "venue/stadium.hpp"

namespace usher {
namespace {

using namespace rehearsal;
using namespace std::chrono_literals;

constexpr int max_buyers = 2'000'000;
constexpr double max_arrival_seconds = 86'400;
constexpr double arrivals_per_second = 4'000;
constexpr Mix on_sale_mix{
    .no_show = 10, .look = 2, .abandon = 6, .vanish = 1, .buy = 81, .longest_thinking = 500ms};
/// Longer than any pause that a buyer is told to make.
constexpr auto longest_stall = 180s;

struct Plan {
  std::string_view media_type;
  std::string text;
};

Plan read_plan(const RehearsalOptions& options) {
  if (!options.plan) return {"application/json", stadium_plan(options.seats)};
  const auto& path = *options.plan;
  std::ifstream file{path, std::ios::binary};
  if (!file) throw std::system_error{errno, std::generic_category(), "Cannot read the plan " + path.string()};
  if (std::filesystem::is_directory(path)) throw InvalidInput{"The plan {} is a folder", path.string()};
  return {http::same_word(path.extension().native(), ".json") ? "application/json" : "text/csv",
          {std::istreambuf_iterator{file}, {}}};
}

/// Most of a crowd that comes quickly is drawn, and the rest line up behind. Times are short, so that
/// lapsed holds and no-shows play their part without drawing the rehearsal out.
json::object sale_settings(double arrival_seconds) {
  const auto draw_seconds = std::clamp(std::lround(0.6 * arrival_seconds), 1L, 30L);
  return {{"hold_seconds", 10},
          {"admission", json::object{{"mode", "queue"},
                                     {"per_second", 2'000},
                                     {"pass_seconds", 120},
                                     {"claim_seconds", 10},
                                     {"draw_seconds", draw_seconds}}}};
}

/// One run of a crowd against a sale that has just opened.
class Performance {
 public:
  Performance(const http::Origin& origin, const Organiser::Sale& sale, std::vector<std::string> tokens,
              Record& record, std::uint64_t seed)
      : seat_count_{sale.seats},
        tokens_{std::move(tokens)},
        record_{record},
        crowd_{origin, sale.slug, record, seed + 1},
        casting_{seed} {}

  /// Returns the seconds that the sale took.
  double play(double arrival_seconds) {
    arrivals_ = draw_arrivals(buyers(), arrival_seconds, casting_);
    start_ = moved_at_ = http::now();
    admit_due();
    watch();
    crowd_.loop().run();
    return sale_seconds_;
  }

 private:
  [[nodiscard]] int buyers() const { return static_cast<int>(tokens_.size()); }

  // The schedule alone says when a buyer comes, whatever became of those before.
  void admit_due() {
    for (; arrived_ < buyers(); ++arrived_) {
      const auto due = start_ + arrivals_[arrived_];
      if (due > http::now()) return crowd_.loop().at(due, [this] { admit_due(); });
      send_buyer(crowd_, seat_count_, {arrived_, tokens_[arrived_], draw_intent(on_sale_mix, casting_), due});
    }
  }

  void watch() {
    const auto present = http::now();
    const auto finished = record_.buyers_finished();
    sale_seconds_ = std::chrono::duration<double>{present - start_}.count();
    if (std::exchange(finished_, finished) != finished || finished == arrived_) moved_at_ = present;
    if (present - shown_at_ >= 2s || finished == buyers()) {
      shown_at_ = present;
      fmt::print(stderr, "{:4.0f} s: {} of {} buyers have come, {} are done; {} of {} seats sold\n",
                 sale_seconds_, arrived_, buyers(), finished, record_.seats_sold(), seat_count_);
    }
    if (present - moved_at_ > longest_stall) {
      record_.faulted(fmt::format("The sale stalled with {} buyers waiting", arrived_ - finished));
      return crowd_.loop().stop();
    }
    if (record_.is_server_lost()) return crowd_.loop().stop();
    if (finished == buyers()) return check_tickets();
    crowd_.loop().after(100ms, [this] { watch(); });
  }

  void check_tickets() {
    constexpr int at_once = 16;
    fmt::print(stderr, "Comparing the tickets of {} buyers\n", record_.seats_by_buyer().size());
    unchecked_ = record_.seats_by_buyer().begin();
    checkers_ = at_once;
    for (int i = 0; i < at_once; ++i) check_next();
  }

  void check_next() {
    if (unchecked_ == record_.seats_by_buyer().end() || record_.is_server_lost()) {
      if (--checkers_ == 0) crowd_.loop().stop();
      return;
    }
    const int buyer = unchecked_++->first;
    crowd_.ask(Step::tickets, http::now(), call_as(tokens_[buyer], "GET", "/tickets"),
               [this, buyer](const auto& reply) {
                 if (reply) compare(buyer, *reply);
                 check_next();
               });
  }

  void compare(int buyer, const http::Reply& tickets) {
    try {
      record_.compare_tickets(buyer, seats_of(json::parse(tickets.body).at("data")));
    } catch (const std::exception&) {
      record_.faulted("tickets had an unexpected answer: " + describe(tickets));
    }
  }

  int seat_count_;
  std::vector<std::string> tokens_;
  Record& record_;
  Crowd crowd_;
  std::mt19937_64 casting_;
  std::vector<std::chrono::microseconds> arrivals_;
  int arrived_ = 0;
  int finished_ = 0;
  http::Instant start_;
  http::Instant moved_at_;
  http::Instant shown_at_;
  double sale_seconds_ = 0;
  std::map<int, std::vector<SeatId>>::const_iterator unchecked_;
  int checkers_ = 0;
};

}  // namespace

bool rehearse(const RehearsalOptions& options) {
  if (options.buyers < 1 || options.buyers > max_buyers) {
    throw InvalidInput{"A rehearsal takes from 1 to {} buyers", max_buyers};
  }
  const auto arrival_seconds = options.arrival_seconds.value_or(options.buyers / arrivals_per_second);
  if (std::isnan(arrival_seconds) || arrival_seconds < 0 || arrival_seconds > max_arrival_seconds) {
    throw InvalidInput{"The buyers arrive over 0 to {:.0f} seconds", max_arrival_seconds};
  }
  auto plan = read_plan(options);
  const auto origin = http::Origin::resolve(options.url);

  const Organiser organiser{options.url, options.admin_key};
  fmt::print(stderr, "Enrolling {} buyers\n", options.buyers);
  auto tokens = organiser.enrol("buyer", options.buyers);
  const auto sale =
      organiser.open_sale(plan.media_type, std::move(plan.text), sale_settings(arrival_seconds));
  fmt::print(stderr, "Selling {} seats as the event {}\n", sale.seats, sale.slug);

  Record record{sale.seats};
  const auto seconds =
      Performance{origin, sale, std::move(tokens), record, options.seed}.play(arrival_seconds);
  json::value audit;
  try {
    audit = organiser.audit(sale.slug);
    record.compare_audit(audit);
  } catch (const std::exception& error) {
    record.faulted(fmt::format("No audit: {}", error.what()));
  }

  auto report = record.report();
  report.insert({{"event", sale.slug}, {"buyers", options.buyers}, {"seconds", seconds}, {"audit", audit}});
  fmt::print("{}", options.json ? json::serialize(report) + '\n' : in_words(report));
  return report.at("ok").as_bool();
}

}  // namespace usher
