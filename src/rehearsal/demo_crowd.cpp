#include "rehearsal/demo_crowd.hpp"

#include <boost/json.hpp>

#include "base/log.hpp"
#include "rehearsal/buyer.hpp"
#include "rehearsal/organiser.hpp"

namespace usher {
namespace {

using namespace rehearsal;
using namespace std::chrono_literals;

constexpr int line_length = 250;
constexpr int calls_per_second = 10;
/// The line, and those inside for the few seconds that they stay.
constexpr int crowd_size = line_length + 7 * calls_per_second;
/// About three seats a second are sold, and twice as many are held and come back.
constexpr Mix gentle_mix{
    .no_show = 0, .look = 63, .abandon = 25, .vanish = 0, .buy = 12, .longest_thinking = 6s};

/// Sends a new buyer for each one who is done.
class DemoCrowd final : public Witness {
 public:
  DemoCrowd(const http::Origin& origin, Organiser organiser, const std::string& slug, int seat_count)
      : organiser_{std::move(organiser)},
        seat_count_{seat_count},
        crowd_{origin, slug, *this, std::random_device{}()} {}

  void play(const std::stop_token& stop) {
    const std::stop_callback on_stop{stop, [&loop = crowd_.loop()] { loop.post([&loop] { loop.stop(); }); }};
    top_up(crowd_size);
    crowd_.loop().run();
  }

 private:
  void finished(int /*buyer*/, Ending ending) override {
    --present_;
    // While the sale is over, a newcomer now and then notices if it starts again.
    if (ending == Ending::too_late) rest_until_ = http::now() + 30s;
  }

  void faulted(const std::string& fault) override {
    if (std::exchange(last_fault_, fault) != fault) log::warning("The demo's crowd: {}", fault);
  }

  void top_up(int at_most) {
    try {
      for (int i = 0; i < at_most && present_ < crowd_size && http::now() >= rest_until_; ++i) send_one();
    } catch (const std::runtime_error& error) {
      faulted(error.what());
    }
    crowd_.loop().after(1s, [this] { top_up(2 * calls_per_second); });
  }

  void send_one() {
    if (tokens_.empty()) tokens_ = organiser_.enrol(unique_name("demo"), crowd_size);
    send_buyer(
        crowd_, seat_count_,
        {.token = tokens_.back(), .intent = draw_intent(gentle_mix, crowd_.random()), .due = http::now()});
    tokens_.pop_back();
    ++present_;
  }

  Organiser organiser_;
  int seat_count_;
  Crowd crowd_;
  std::vector<std::string> tokens_;
  int present_ = 0;
  http::Instant rest_until_;
  std::string last_fault_;
};

}  // namespace

void play_demo_crowd(const std::string& url, const std::string& admin_key, const std::string& slug,
                     const std::stop_token& stop) {
  const Organiser organiser{url, admin_key};
  organiser.change(slug, {{"admission", json::object{{"per_second", calls_per_second}}}});
  const auto audit = organiser.audit(slug);
  int seat_count = 0;
  for (const auto& state : audit.at("seats").as_object()) seat_count += state.value().to_number<int>();
  if (seat_count == 0) throw std::runtime_error{"The demo's crowd needs an event with seats"};
  DemoCrowd{http::Origin::resolve(url), organiser, slug, seat_count}.play(stop);
}

}  // namespace usher
