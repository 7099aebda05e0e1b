#include <boost/json/serialize.hpp>
#include <gmock/gmock.h>

#include "money/shop.hpp"

namespace usher::testing {
namespace {

TEST(PresaleCards, AreToldApartByStripeAndNeverCharged) {
  const Shop shop;
  const auto& server = shop.site.servers[0];
  auto presale = R"({"slug": "tour", "name": "Tour", "timezone": "UTC", "closes_at": "2098-01-01T10:00",
                     "challenge": "off", "card": "stripe"})"_json;
  presale["events"] = json::array{shop.sale.slug()};
  ASSERT_EQ(server.organiser().post("/presales", presale), "201");
  const auto enter = [&](const char* card) {
    const Client fan{server.url() + "/v1/presales/tour", shop.sale.buyer().headers};
    return send(fan.call("PUT", "/registration", json::serialize(json::object{{"payment_method", card}})));
  };
  EXPECT_EQ(enter(good_card), "200");
  EXPECT_EQ(enter(good_card), "409 card_in_use");
  EXPECT_EQ(enter("pm_card_mastercard"), "200");
  EXPECT_EQ(enter("ctoken_unknown"), "400 invalid_request");
  EXPECT_EQ(enter("pm_card_noFingerprint"), "400 invalid_request");
  EXPECT_THAT(shop.stripe.calls("endpoint"), ::testing::Not(::testing::Contains(json::value("confirm"))));
}

}  // namespace
}  // namespace usher::testing
