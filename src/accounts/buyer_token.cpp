#include "accounts/buyer_token.hpp"

#include "base/packing.hpp"

namespace usher {

std::string issue_buyer_token(const Signer& signer, const Buyer& buyer, Time now) {
  std::string payload{buyer.id.bytes()};
  payload += buyer.entrant.bytes();
  pack(payload, static_cast<std::uint32_t>((now + buyer_token_life).time_since_epoch() / Seconds{1}));
  return signer.sign(TokenKind::buyer, payload, {});
}

std::optional<Caller> read_buyer_token(const Signer& signer, std::string_view token, Time now) {
  const auto payload = signer.verify(TokenKind::buyer, token, {});
  if (!payload) return std::nullopt;
  Unpacker fields{*payload};
  const Caller caller{.buyer = BuyerId::from_bytes(fields.take(sizeof(BuyerId))),
                      .entrant = EntrantId::from_bytes(fields.take(sizeof(EntrantId)))};
  const Time expiry{Seconds{fields.take<std::uint32_t>()}};
  return now < expiry ? std::optional{caller} : std::nullopt;
}

}  // namespace usher
