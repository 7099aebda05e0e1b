#include <gmock/gmock.h>

#include <map>

#include "api/harness/server.hpp"

// Too short to say anything of a ratio but the control's. docs/fairness.md has the long runs.
namespace usher::testing {
namespace {

std::vector<std::string> rehearsal(const std::string& sale, const std::string& buyers) {
  return {"rehearse",  "--url", Site::shared().servers[0].url(), "--scripts", sale, "--buyers", buyers,
          "--seconds", "5"};
}

TEST(Scripts, EveryKindOfSaleIsPlayedAndScriptsWinTheOpenOne) {
  std::map<std::string, Usher> runs;
  for (const std::string sale : {"queue", "open", "cycle", "chance", "first_come"}) {
    auto arguments = rehearsal(sale, "100");
    arguments.emplace_back("--json");
    runs.try_emplace(sale, arguments);
  }
  for (auto& [sale, run] : runs) {
    const int status = run.wait();
    SCOPED_TRACE(run.output() + run.errors());
    const Reply report{.body = run.output()};
    EXPECT_EQ(report.text("sale"), sale);
    EXPECT_EQ(report["ok"], status == 0);
    EXPECT_EQ(report["violations"], json::array{});
    EXPECT_EQ(report["scripts/accounts"], 10);
    EXPECT_EQ(report["people/accounts"], 90);
    const int wins = report.number("scripts/wins") + report.number("people/wins");
    EXPECT_GT(wins, 0);
    if (sale == "queue" || sale == "open") {
      EXPECT_EQ(wins, 33);
    }
    if (sale == "open") {
      EXPECT_GT(report["ratio/low"].to_number<double>(), 1);
    }
  }
}

TEST(Scripts, ACrowdTooSmallToCompareIsRefused) {
  Usher run{rehearsal("cycle", "19")};
  EXPECT_NE(run.wait(), 0);
  EXPECT_THAT(run.errors(), ::testing::HasSubstr("from 20 to 50000 buyers"));
}

}  // namespace
}  // namespace usher::testing
