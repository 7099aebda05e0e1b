#include "db/workers.hpp"

#include "base/ticker.hpp"

namespace usher::db {

Workers::Workers(const std::string& url, const Options& options) : max_queued_{options.max_queued} {
  for (int i = 0; i < options.threads; ++i) {
    threads_.emplace_back([this, url, options](const std::stop_token& stop) {
      name_thread(options.name);
      work(stop, Connection{url, options.setup});
    });
  }
}

bool Workers::submit(Job job) {
  {
    const std::scoped_lock lock{mutex_};
    if (jobs_.size() >= max_queued_) return false;
    jobs_.push_back(std::move(job));
  }
  ready_.notify_one();
  return true;
}

void Workers::work(const std::stop_token& stop, Connection connection) {
  for (;;) {
    std::unique_lock lock{mutex_};
    if (!ready_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
    const auto job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job(connection);
  }
}

}  // namespace usher::db
