#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

#include "accounts/buyers.hpp"
#include "base/time.hpp"
#include "mail/mail.hpp"

namespace usher {

struct TooSoon {
  Seconds retry_after;
};

struct SignInRefusal {
  /// `wrong_code` also stands for one that is used, expired or was never sent.
  enum class Reason : std::uint8_t { wrong_code, too_many_guesses };

  Reason reason = Reason::wrong_code;
  /// With `too_many_guesses`.
  Seconds retry_after{0};
};

/// At most `count` in a window that opens with the first.
struct Allowance {
  int count = 0;
  Seconds window{0};
};

struct SignInLimits {
  Allowance codes_per_address{5, std::chrono::minutes{10}};
  /// Across an address's `+tags`. It bounds both a patient guesser and a flood into one mailbox.
  Allowance codes_per_mailbox{30, std::chrono::hours{12}};
  /// A mobile carrier puts hundreds of people behind one network address.
  Allowance codes_per_client{600, std::chrono::minutes{5}};
  Allowance guesses_per_client{1'200, std::chrono::minutes{5}};
};

/// Sign-in by a mailed code of six digits, which lasts 10 minutes, works once and allows 5 guesses.
/// Safe on any thread and across processes. Call it outside a transaction.
///
/// `client` is the caller's IP address as text. Both calls throw InvalidInput for a bad `email`.
class SignIn {
 public:
  explicit SignIn(db::Connection& connection, SignInLimits limits = {});

  /// Replaces the address's code and queues its mail. Only the demo may show the returned code.
  [[nodiscard]] std::expected<std::string, TooSoon> send_code(db::Connection& connection,
                                                              std::string_view email,
                                                              std::string_view client) const;

  /// Uses the code up, and enrols the buyer if they are new.
  [[nodiscard]] std::expected<Buyer, SignInRefusal> redeem(db::Connection& connection, std::string_view email,
                                                           std::string_view code,
                                                           std::string_view client) const;

  /// For the Postman, under the kind `sign_in_mail`. It may outlive this object.
  [[nodiscard]] Composer composer() const;

 private:
  SignInLimits limits_;
  Buyers buyers_;
  Hmac codes_;
};

}  // namespace usher
