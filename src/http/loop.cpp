#include "http/loop.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "http/connection.hpp"

namespace usher::http {

namespace asio = boost::asio;

struct Loop::Reactor {
  asio::io_context context{1};
  asio::steady_timer alarm{context};
};

Loop::Loop(std::chrono::milliseconds sweep_every)
    : reactor_{std::make_unique<Reactor>()}, sweep_every_{sweep_every} {}

Loop::~Loop() = default;

asio::io_context& Loop::context() { return reactor_->context; }

bool Loop::is_current() const { return reactor_->context.get_executor().running_in_this_thread(); }

void Loop::run() {
  sweep();
  try {
    context().run();
  } catch (...) {
    wind_up();
    throw;
  }
  wind_up();
}

void Loop::stop() { context().stop(); }

// Connections own their loop, so nothing that owns a connection may stay behind in it.
void Loop::wind_up() {
  std::vector<Task> dropped;
  {
    const std::scoped_lock lock{mutex_};
    has_ended_ = true;
    dropped.swap(posted_);
  }
  for (const auto& connection : connections()) connection->close();
  const auto timers = std::exchange(timers_, {});
  reactor_->alarm.cancel();
  context().restart();
  context().poll();
}

void Loop::post(Task task) {
  {
    const std::scoped_lock lock{mutex_};
    if (has_ended_) return;
    posted_.push_back(std::move(task));
    if (posted_.size() > 1) return;
  }
  asio::post(context(), [this] { run_posted(); });
}

void Loop::run_posted() {
  std::vector<Task> tasks;
  {
    const std::scoped_lock lock{mutex_};
    tasks.swap(posted_);
  }
  for (auto& task : tasks) task();
}

void Loop::at(Instant time, Task task) {
  if (has_ended_) return;
  const auto timer = timers_.emplace(time, std::move(task));
  if (timer == timers_.begin()) set_alarm();
}

// Timers within one millisecond share an alarm.
void Loop::set_alarm() {
  reactor_->alarm.expires_at(std::chrono::ceil<std::chrono::milliseconds>(timers_.begin()->first));
  reactor_->alarm.async_wait([this](const boost::system::error_code& cancelled) {
    if (!cancelled) run_timers();
  });
}

void Loop::run_timers() {
  const auto present = now();
  while (!timers_.empty() && timers_.begin()->first <= present) {
    timers_.extract(timers_.begin()).mapped()();
  }
  if (!timers_.empty()) set_alarm();
}

void Loop::sweep() {
  const auto present = now();
  std::vector<std::shared_ptr<Connection>> overdue;
  for (const auto& connection : connections_) {
    if (connection->deadline_ <= present) overdue.push_back(connection);
  }
  for (const auto& connection : overdue) {
    if (connection->is_open()) connection->expire();
  }
  after(sweep_every_, [this] { sweep(); });
}

void Loop::drain() {
  for (const auto& connection : connections()) {
    if (connection->is_open()) connection->on_drain();
  }
}

void Loop::enrol(std::shared_ptr<Connection> connection) {
  connections_.insert(std::move(connection));
  connection_count_ = connections_.size();
}

void Loop::forget(const std::shared_ptr<Connection>& connection) {
  connections_.erase(connection);
  connection_count_ = connections_.size();
}

std::vector<std::shared_ptr<Connection>> Loop::connections() const {
  return {connections_.begin(), connections_.end()};
}

}  // namespace usher::http
