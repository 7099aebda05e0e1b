#include <fmt/core.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

#include "load.hpp"
#include "stage.hpp"

namespace usher::bench {
namespace {

constexpr int connections = 64;

/// Of all the process's threads, so the work that requests leave behind counts too.
double cpu_microseconds(int pid) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    throw std::runtime_error{"The edge has ended"};
  }
  return (static_cast<double>(used.tv_sec) * 1e6) + (static_cast<double>(used.tv_nsec) / 1e3);
}

long resident_bytes(int pid) {
  long total = 0;
  long resident = 0;
  std::ifstream{fmt::format("/proc/{}/statm", pid)} >> total >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

double cost_of_each(const Setup& setup, const std::function<void()>& requests) {
  const auto before = cpu_microseconds(setup.edge_pid);
  requests();
  return (cpu_microseconds(setup.edge_pid) - before) / setup.count;
}

double cost_of_call(const Setup& setup, int status, const std::function<http::Call(int)>& call) {
  Load load{setup.edge_url, connections};
  return cost_of_each(setup, [&] { load.run(setup.count, [&](int n) { load.call(call(n), status); }); });
}

/// Waits until the edge knows the event.
void await_success(const Setup& setup, const http::Call& call) {
  await(call.target, [&] { return http::fetch(setup.edge_url, call).status == 200; });
}

std::string etag_of(const Setup& setup, const http::Call& call) {
  const auto loop = std::make_shared<http::Loop>();
  http::ClientPool pool{loop, http::Origin::resolve(setup.edge_url), 1};
  std::string etag;
  pool.send(call, [&](const http::ClientPool::Outcome& reply) {
    for (const auto& [name, value] : reply.value().headers) {
      if (name == "ETag") etag = value;
    }
    loop->stop();
  });
  loop->run();
  return etag;
}

double cost_of_seat_map(const Setup& setup) {
  auto few = setup;
  few.count = setup.count / 50;
  const Stage stage{few, Stage::Buyers::inside};
  await_success(setup, stage.call(0, "GET", "/seatmap"));
  const auto etag = etag_of(setup, stage.call(0, "GET", "/seatmap"));
  return cost_of_call(setup, 304, [&](int n) {
    auto call = stage.call(n % few.count, "GET", "/seatmap");
    call.headers.emplace_back("If-None-Match", etag);
    return call;
  });
}

}  // namespace

std::string edge(const Setup& setup) {
  Stage stage{setup, Stage::Buyers::enrolled};
  const http::Call status_call{.target = stage.call(0, "GET", "/status").target,
                               .headers = {{"Accept-Encoding", "gzip"}}};
  await_success(setup, status_call);

  const auto memory_before = resident_bytes(setup.edge_pid);
  const auto join = cost_of_each(setup, [&] { stage.join(setup.edge_url); });
  const auto memory = (resident_bytes(setup.edge_pid) - memory_before) / setup.count;
  const auto position =
      cost_of_call(setup, 200, [&](int buyer) { return stage.call(buyer, "GET", "/queue"); });
  const auto status = cost_of_call(setup, 200, [&](int /*n*/) { return http::Call{status_call}; });
  return fmt::format("{:.1f} {:.1f} {:.1f} {:.1f} {}", join, position, status, cost_of_seat_map(setup),
                     memory);
}

}  // namespace usher::bench
