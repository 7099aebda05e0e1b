#include "admission/tokens.hpp"

#include "base/packing.hpp"

namespace usher {
namespace {

std::string payload_of(std::int32_t round, Time time) {
  std::string payload;
  pack(payload, round);
  pack(payload, time);
  return payload;
}

template <class Token>
std::optional<Token> token_from(const std::optional<std::string>& payload) {
  if (!payload) return std::nullopt;
  Unpacker fields{*payload};
  return Token{fields.take<std::int32_t>(), fields.take_time()};
}

}  // namespace

AdmissionTokens::AdmissionTokens(const Signer& signer, EventId event, BuyerId buyer) : signer_{signer} {
  pack(scope_, std::to_underlying(event));
  scope_ += buyer.bytes();
}

std::string AdmissionTokens::sign(const Place& place) const {
  return signer_.sign(TokenKind::place, payload_of(place.round, place.joined_at), scope_);
}

std::string AdmissionTokens::sign(const Pass& pass) const {
  return signer_.sign(TokenKind::pass, payload_of(pass.round, pass.expires_at), scope_);
}

std::optional<Place> AdmissionTokens::read_place(std::string_view token) const {
  return token_from<Place>(signer_.verify(TokenKind::place, token, scope_));
}

std::optional<Pass> AdmissionTokens::read_pass(std::string_view token) const {
  return token_from<Pass>(signer_.verify(TokenKind::pass, token, scope_));
}

}  // namespace usher
