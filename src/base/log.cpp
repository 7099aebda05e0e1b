#include "base/log.hpp"

#include <spdlog/sinks/dup_filter_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace usher::log {
namespace {

spdlog::logger make_logger() {
  // An outage makes the same complaint many times a second.
  auto sink = std::make_shared<spdlog::sinks::dup_filter_sink_mt>(std::chrono::seconds{10});
  sink->add_sink(std::make_shared<spdlog::sinks::stderr_sink_mt>());
  spdlog::logger logger{"usher", sink};
  logger.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
  return logger;
}

}  // namespace

void set_format(Format /*format*/) {}

void write(Level level, std::string_view message) {
  static spdlog::logger logger = make_logger();
  switch (level) {
    case Level::info: logger.info(message); break;
    case Level::warning: logger.warn(message); break;
    case Level::error: logger.error(message); break;
  }
}

}  // namespace usher::log
