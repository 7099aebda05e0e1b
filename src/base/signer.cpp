#include "base/signer.hpp"

#include "base/encoding.hpp"

namespace usher {
namespace {

constexpr std::size_t head_size = 2;
constexpr std::size_t code_size = 16;
constexpr std::size_t longest_token = 256;

}  // namespace

Digest Signer::code_of(std::string_view body, std::string_view scope) const {
  // The length keeps bytes from moving between the two.
  const char length = static_cast<char>(body.size());
  return hmac_.of({{&length, 1}, body, scope});
}

std::string Signer::sign(TokenKind kind, std::string_view payload, std::string_view scope) const {
  std::string body{static_cast<char>(kind), static_cast<char>(key_number_)};
  body += payload;
  body += code_of(body, scope).bytes().substr(0, code_size);
  return to_base64url(body);
}

std::optional<std::string> Signer::verify(TokenKind kind, std::string_view token,
                                          std::string_view scope) const {
  auto bytes = token.size() <= longest_token ? from_base64url(token) : std::nullopt;
  if (!bytes || bytes->size() < head_size + code_size || bytes->front() != static_cast<char>(kind)) {
    return std::nullopt;
  }
  const std::string_view whole{*bytes};
  const auto body = whole.substr(0, whole.size() - code_size);
  if (!same_secret(whole.substr(body.size()), code_of(body, scope).bytes().substr(0, code_size))) {
    return std::nullopt;
  }
  bytes->resize(body.size());
  bytes->erase(0, head_size);
  return bytes;
}

}  // namespace usher
