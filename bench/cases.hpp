#pragma once

#include <filesystem>
#include <string>

/// Each case works against a server on this machine, and returns one line of figures for `bench/run`. It
/// throws if a reply is not the one expected.
namespace usher::bench {

struct Setup {
  std::string url;
  std::string admin_key;
  /// The server's data folder.
  std::filesystem::path data;
  int count = 0;
  /// Only for `edge`, whose `url` is the core's.
  std::string edge_url;
  int edge_pid = 0;
};

/// So many a second, each of two seats, by buyers who have a pass.
[[nodiscard]] std::string holds(const Setup& setup);
[[nodiscard]] std::string purchases(const Setup& setup);

/// Lines buyers up, and writes each one's `GET /queue` to `requests` in the data folder. Returns a reply.
[[nodiscard]] std::string queue(const Setup& setup);

/// The p50 and p99, in milliseconds, from asking for a hold until a listener has heard of it.
[[nodiscard]] std::string listeners(const Setup& setup);

/// Whole sign-ins a second, mail included; then the rates of asking for a code and of redeeming it.
[[nodiscard]] std::string sign_ins(const Setup& setup);

/// A quiet show's hold p99 in milliseconds, alone and beside a saturated show; then that show's holds a
/// second.
[[nodiscard]] std::string isolation(const Setup& setup);

/// An edge's microseconds of CPU for a first `POST /queue`, `GET /queue`, `GET /status` and a 304 from
/// `GET /seatmap`; then its bytes of memory for each buyer in line.
[[nodiscard]] std::string edge(const Setup& setup);

}  // namespace usher::bench
