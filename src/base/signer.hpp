#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/crypto.hpp"

namespace usher {

/// The first byte of a token. It is signed, so no token serves as another kind.
enum class TokenKind : std::uint8_t { buyer = 1, place = 2, pass = 3 };

/// Makes and checks tokens without the database. Safe on any thread.
///
/// A token is base64url of: kind, key number, payload, and the first 16 bytes of an HMAC-SHA256 over
/// those and the `scope`. The scope says whom and what the token is for; it is not in the token.
class Signer {
 public:
  Signer(std::uint8_t key_number, std::string_view key) : key_number_{key_number}, hmac_{key} {}

  [[nodiscard]] std::string sign(TokenKind kind, std::string_view payload, std::string_view scope) const;

  /// The payload, if the token was signed as this kind for this scope.
  [[nodiscard]] std::optional<std::string> verify(TokenKind kind, std::string_view token,
                                                  std::string_view scope) const;

 private:
  [[nodiscard]] Digest code_of(std::string_view body, std::string_view scope) const;

  std::uint8_t key_number_;
  Hmac hmac_;
};

}  // namespace usher
