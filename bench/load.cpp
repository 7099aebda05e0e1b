#include "load.hpp"

#include <boost/json.hpp>
#include <fmt/core.h>

#include <thread>

#include "rehearsal/organiser.hpp"

namespace usher::bench {

Load::Load(const std::string& url, int connections, int clients) : connections_{connections} {
  const auto origin = http::Origin::resolve(url);
  for (int client = 0; client < clients; ++client) {
    pools_.emplace_back(loop_, origin, connections / clients,
                        http::Address::resolve(fmt::format("127.0.{}.1:0", client)));
  }
}

double Load::run(int count, std::function<void(int)> job) {
  count_ = count;
  job_ = std::move(job);
  const auto start = http::now();
  loop_->post([this] { start_jobs(); });
  loop_->run();
  return seconds_since(start);
}

void Load::start_jobs() {
  while (in_flight_ < connections_ && started_ < count_) job_(started_++);
  if (in_flight_ == 0) loop_->stop();
}

void Load::call(const http::Call& call, int expected_status, Reader reader) {
  ++in_flight_;
  auto receive = [this, target = call.target, expected_status,
                  reader = std::move(reader)](const http::ClientPool::Outcome& outcome) {
    if (!outcome || outcome->status != expected_status) {
      throw std::runtime_error{fmt::format("Expected {} from {}, and got: {}", expected_status, target,
                                           outcome ? rehearsal::describe(*outcome) : outcome.error())};
    }
    --in_flight_;
    json::monotonic_resource memory;
    if (reader) reader(outcome->body.empty() ? json::value{} : json::parse(outcome->body, &memory));
    start_jobs();
  };
  pools_[calls_++ % pools_.size()].send(call, std::move(receive));
}

double seconds_since(http::Instant start) {
  return std::chrono::duration<double>{http::now() - start}.count();
}

void await(std::string_view what, const std::function<bool()>& condition) {
  const auto start = http::now();
  while (!condition()) {
    if (seconds_since(start) > 60) throw std::runtime_error{fmt::format("Waited in vain for {}", what)};
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
}

}  // namespace usher::bench
