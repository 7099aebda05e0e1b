#include "drip/day.hpp"

#include <unicode/basictz.h>

#include <algorithm>
#include <memory>

namespace usher::drip {
namespace {

namespace chrono = std::chrono;

class Zone {
 public:
  explicit Zone(const std::string& name)
      : rules_{icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name))} {}

  [[nodiscard]] Duration time_of_day(Time time) const {
    int standard = 0;
    int summer = 0;
    UErrorCode status = U_ZERO_ERROR;
    rules_->getOffset(icu_date(time), /*local=*/0, standard, summer, status);
    const auto wall = time + chrono::milliseconds{standard + summer};
    return wall - chrono::floor<chrono::days>(wall);
  }

  [[nodiscard]] Time when_clocks_show(Time wall) const {
    int standard = 0;
    int summer = 0;
    UErrorCode status = U_ZERO_ERROR;
    dynamic_cast<const icu::BasicTimeZone&>(*rules_).getOffsetFromLocal(
        icu_date(wall), UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_FORMER, standard, summer, status);
    return wall - chrono::milliseconds{standard + summer};
  }

 private:
  static UDate icu_date(Time time) {
    return static_cast<UDate>(time.time_since_epoch() / chrono::milliseconds{1});
  }

  std::unique_ptr<icu::TimeZone> rules_;
};

}  // namespace

Day day_of(const Settings& settings, Time now) {
  now = std::max(now, settings.opens_at);
  const Zone zone{settings.timezone};
  const auto& daily_at = settings.admission.drip.daily_at;
  const Duration time_of_day = daily_at ? *daily_at : zone.time_of_day(settings.opens_at);

  // Back from a date that has not yet begun in any zone.
  Time wall = chrono::floor<chrono::days>(now) + chrono::days{2} + time_of_day;
  Day day{.starts_at = zone.when_clocks_show(wall)};
  while (day.starts_at > now) {
    wall -= chrono::days{1};
    day = {.starts_at = zone.when_clocks_show(wall), .ends_at = day.starts_at};
  }
  return day;
}

}  // namespace usher::drip
