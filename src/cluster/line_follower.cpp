#include "cluster/line_follower.hpp"

namespace usher::cluster {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t most_entries_from_redis = 100;
constexpr std::int64_t entries_when_far_behind = 100;

}  // namespace

std::optional<Cores::Answer> LineFollower::Errand::take(http::Instant until) {
  if (answer.wait_until(until) == std::future_status::ready) return answer.get();
  if (http::now() < given_up_at) return std::nullopt;
  return Cores::Answer{std::unexpect, "no answer"};
}

LineFollower::LineFollower(Uplink& uplink, const Catalog& catalog, Rooms& rooms, const Clock& clock)
    : uplink_{uplink},
      catalog_{catalog},
      rooms_{rooms},
      clock_{clock},
      redis_{uplink.redis_url, uplink.installation} {
  // To serve sooner would take buyers' numbers away. A busy line may never be quite level.
  far_behind_at_ = http::now();
  while (!follow() && http::now() < far_behind_at_ + 10s) std::this_thread::sleep_for(10ms);
  follower_.emplace("lines", 100ms, [this] { follow(); });
  courier_.emplace("joiners", 200ms, [this] { hand_over(http::now()); });
}

LineFollower::~LineFollower() {
  follower_.reset();
  courier_.reset();
  // The first round sends the rest, the second sends again what failed, and the third waits for that.
  const auto deadline = http::now() + 3s;
  for (int round = 0; round < 3; ++round) hand_over(deadline);
}

void LineFollower::replay(Room& room, std::string_view entries, Source source) {
  const auto log = unpack_log(entries);
  if (std::ssize(log) >= entries_when_far_behind) far_behind_at_ = http::now();
  for (const auto& [kind, bytes] : log) {
    room.replay(kind, bytes);
    uplink_.count(source);
  }
}

void LineFollower::replay_from_redis(EventId event, Room& room, std::int64_t until) {
  Redis::Command command{"MGET"};
  for (auto seq = room.replayed() + 1; seq <= std::min(until, room.replayed() + most_entries_from_redis);
       ++seq) {
    command.push_back(redis_.key(log_key(event, seq)));
  }
  for (const auto& entry : redis_.run({command}).value_or(Redis::Values{})) {
    if (!entry) return;
    replay(room, *entry, Source::redis);
  }
}

bool LineFollower::follow() {
  const auto sales = rooms_.with_lines(catalog_.all(), clock_.now());
  auto heads = read_heads(redis_, uplink_.cores);
  for (const auto& sale : sales) {
    const auto id = sale->event->id;
    const auto head = heads.find(id);
    if (head == heads.end()) continue;
    const auto room = rooms_.of(id);
    const auto& [version, logged, progress] = head->second;
    room->observe(progress);
    if (readings_.contains(id) || room->replayed() >= logged) continue;
    replay_from_redis(id, *room, logged);
    if (room->replayed() >= logged) continue;
    readings_[id] = {
        uplink_.cores.ask("log", sale->event->settings.slug, {}, fmt::format("after={}", room->replayed())),
        http::now() + 10s};
  }

  const bool is_level = readings_.empty();
  const auto until = http::now() + 50ms;
  for (auto reading = readings_.begin(); reading != readings_.end();) {
    const auto event = reading->first;
    const auto answer = reading->second.take(until);
    reading = answer ? readings_.erase(reading) : std::next(reading);
    if (answer && *answer) replay(*rooms_.of(event), **answer, Source::core);
  }
  return is_level;
}

void LineFollower::hand_over(http::Instant wait_until) {
  for (const auto& sale : rooms_.with_lines(catalog_.all(), clock_.now())) {
    const auto id = sale->event->id;
    const auto room = rooms_.of(id);
    if (const auto earlier = handovers_.find(id); earlier != handovers_.end()) {
      const auto answer = earlier->second.errand.take(wait_until);
      if (!answer) continue;
      // Logging a joiner twice changes nothing.
      if (!*answer)
        std::ranges::for_each(earlier->second.joiners,
                              [&](const Joiner& joiner) { room->add_joiner(joiner); });
      handovers_.erase(earlier);
    }
    auto joiners = room->take_joiners();
    if (joiners.empty()) continue;
    handovers_[id] = {
        {uplink_.cores.ask("joiners", sale->event->settings.slug, pack_joiners(joiners)), http::now() + 5s},
        std::move(joiners)};
  }
}

}  // namespace usher::cluster
