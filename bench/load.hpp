#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "base/fields.hpp"
#include "http/client_pool.hpp"

namespace usher::bench {

/// Keeps a fixed number of calls in flight, and throws at the first reply with another status than expected.
class Load {
 public:
  using Reader = std::function<void(const json::value& body)>;

  /// The connections are split among `clients` loopback addresses, since some limits go by address.
  Load(const std::string& url, int connections, int clients = 1);

  /// Starts `job(0)` to `job(count - 1)`, each of which makes a call. Returns the seconds until these, and
  /// the calls that followed from them, were answered. Call it once.
  double run(int count, std::function<void(int)> job);

  void call(const http::Call& call, int expected_status, Reader reader = {});

 private:
  void start_jobs();

  std::shared_ptr<http::Loop> loop_ = std::make_shared<http::Loop>();
  std::deque<http::ClientPool> pools_;
  std::function<void(int)> job_;
  int connections_;
  int count_ = 0;
  int started_ = 0;
  int in_flight_ = 0;
  std::size_t calls_ = 0;
};

[[nodiscard]] double seconds_since(http::Instant start);

/// Throws if the condition does not hold within a minute.
void await(std::string_view what, const std::function<bool()>& condition);

}  // namespace usher::bench
