#include "rehearsal/rehearsal.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <map>

#include "base/fields.hpp"
#include "http/server.hpp"

// Rehearsals against the real server are in tests/api. These are their controls.
namespace usher {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Sells its one seat to each of three buyers, and claims a clean audit. Its first call to join is a 503.
class CrookedServer final : public http::Service {
 public:
  CrookedServer() { server_.start(*this); }
  ~CrookedServer() override { server_.stop({}); }

  [[nodiscard]] RehearsalOptions options() const {
    return {.url = server_.url(), .admin_key = "key", .buyers = 3, .seats = 1, .json = true};
  }

 private:
  std::size_t body_limit(const http::Request& /*head*/) override { return 1'000'000; }
  http::Response refusal(int status, std::string_view /*cause*/) override { return {.status = status}; }

  void handle(const http::Exchange& exchange) override {
    const auto& request = exchange.request();
    const auto route = request.path.substr(request.path.rfind('/') + 1);
    if (route == "queue" && !was_busy_.exchange(true)) return exchange.send({.status = 503});
    if (route == "buyers" && request.header("Authorization") != "Bearer key") {
      return exchange.send({.status = 401, .body = R"({"code": "unauthenticated", "detail": "Wrong key"})"});
    }
    exchange.send({.body = bodies_.at(route)});
  }

  const std::map<std::string_view, std::string> bodies_{
      {"buyers", R"({"data": [{"token": "a"}, {"token": "b"}, {"token": "c"}]})"},
      {"venues", R"({"id": "v", "seat_count": 1, "categories": ["Stalls"]})"},
      {"events", "{}"},
      {"queue", R"({"place": "p", "state": "called"})"},
      {"passes", R"({"pass": "p"})"},
      {"seatmap", R"({"seats": "AA=="})"},
      {"holds", R"({"id": "h", "items": [{"seat": {"id": 0}}], "total": 100})"},
      {"orders", R"({"status": "paid", "tickets": [{"seat": {"id": 0}}], "total": 100})"},
      {"tickets", R"({"data": []})"},
      {"audit",
       R"({"ok": true, "violations": [], "seats": {"sold": 1}, "money": {"charged": 100, "refunded": 0}})"},
  };
  std::atomic<bool> was_busy_ = false;
  http::Server server_{{.listen = "127.0.0.1:0"}};
};

TEST(Rehearsal, FailsAServerThatOversellsWhateverItsAuditSays) {
  const CrookedServer server;
  ::testing::internal::CaptureStdout();
  EXPECT_FALSE(rehearse(server.options()));
  const auto report = parse_json(::testing::internal::GetCapturedStdout());
  EXPECT_THAT(json::value_to<std::vector<std::string>>(report.at("faults")),
              ::testing::IsSupersetOf({HasSubstr("Seat 0 was sold twice"), HasSubstr("has tickets for []"),
                                       HasSubstr("seats, and the audit counts 1")}));
  EXPECT_EQ(report.at("setbacks").at("retried"), 1);
}

TEST(Rehearsal, NamesWhatKeepsItFromStarting) {
  const CrookedServer server;
  const auto with = [&](auto member, auto value) {
    auto options = server.options();
    options.*member = value;
    return [options] { return rehearse(options); };
  };
  const auto names = [](const char* cause) { return ThrowsMessage<std::runtime_error>(HasSubstr(cause)); };
  EXPECT_THAT(with(&RehearsalOptions::admin_key, "other"), names("401 unauthenticated: Wrong key"));
  EXPECT_THAT(with(&RehearsalOptions::buyers, 0), names("from 1 to 2000000 buyers"));
  EXPECT_THAT(with(&RehearsalOptions::arrival_seconds, -1.0), names("0 to 86400 seconds"));
  EXPECT_THAT(with(&RehearsalOptions::plan, "absent.csv"), names("absent.csv: No such file"));
  EXPECT_THAT(with(&RehearsalOptions::url, "127.0.0.1"), names("is not http://HOST:PORT"));
}

}  // namespace
}  // namespace usher
