#include "accounts/sign_in.hpp"

#include "accounts/email.hpp"
#include "accounts/network.hpp"
#include "accounts/sign_in.sql.hpp"
#include "base/packing.hpp"
#include "db/secrets.hpp"

namespace usher {
namespace {

constexpr std::chrono::minutes code_life{10};
constexpr int guesses_per_code = 5;

std::string code_of(const Hmac& codes, const db::Blob& nonce) {
  const auto digest = codes.of({nonce.bytes});
  return fmt::format("{:06}", Unpacker{digest.bytes()}.take<std::uint64_t>() % 1'000'000);
}

/// Counts one use. Returns how long to wait, if it was one too many.
std::optional<Seconds> spend(db::Connection& connection, const std::string& subject, Allowance allowance) {
  const auto rows = connection.run(sql::count_sign_in_use, subject, std::int64_t{allowance.window.count()});
  std::int32_t used = 0;
  std::int64_t seconds_left = 0;
  rows.only().into(used, seconds_left);
  return used > allowance.count ? std::optional{Seconds{seconds_left}} : std::nullopt;
}

Mail code_mail(std::string_view email, std::string_view code) {
  return {.to = std::string{email},
          .subject = fmt::format("{} is your sign-in code", code),
          .text = fmt::format("Your sign-in code is {}\n\n"
                              "It works once, within {} minutes of your asking for it.\n"
                              "Whoever has it can get at your tickets, so give it to nobody.\n\n"
                              "If you did not ask for a code, you need do nothing.\n",
                              code, code_life.count())};
}

}  // namespace

SignIn::SignIn(db::Connection& connection, SignInLimits limits)
    : limits_{limits}, buyers_{connection}, codes_{db::shared_secret(connection, "sign_in_codes")} {}

std::expected<std::string, TooSoon> SignIn::send_code(db::Connection& connection, std::string_view email,
                                                      std::string_view client) const {
  const auto address = canonical_email(email);
  // A request that one limit refuses does not count against the next, so a flood locks out few others.
  auto wait = spend(connection, "client " + network_of(client), limits_.codes_per_client);
  if (!wait) wait = spend(connection, "address " + address, limits_.codes_per_address);
  if (!wait) wait = spend(connection, "mailbox " + untagged_email(address), limits_.codes_per_mailbox);
  if (wait) return std::unexpected{TooSoon{*wait}};

  const db::Blob nonce{random_bytes(16)};
  db::Transaction transaction{connection};
  connection.queue(sql::replace_sign_in_code, address, nonce, std::int64_t{Seconds{code_life}.count()});
  queue_mail(connection, sign_in_mail, std::nullopt, {address});
  connection.queue(sql::forget_old_sign_ins);
  transaction.commit();
  return code_of(codes_, nonce);
}

std::expected<Buyer, SignInRefusal> SignIn::redeem(db::Connection& connection, std::string_view email,
                                                   std::string_view code, std::string_view client) const {
  using enum SignInRefusal::Reason;
  const auto address = canonical_email(email);
  if (const auto wait = spend(connection, "guesser " + network_of(client), limits_.guesses_per_client)) {
    return std::unexpected{SignInRefusal{too_many_guesses, *wait}};
  }

  // The row stays locked until the commit, so guesses that arrive together are judged in turn.
  db::Transaction transaction{connection};
  std::expected<Buyer, SignInRefusal> outcome = std::unexpected{SignInRefusal{wrong_code}};
  const auto live_codes = connection.run(sql::count_sign_in_guess, address);
  for (auto row : live_codes) {
    if (row.next<std::int32_t>() > guesses_per_code) {
      // Waiting cannot revive this code, and a new one may be asked for at once.
      outcome = std::unexpected{SignInRefusal{too_many_guesses, Seconds{1}}};
    } else if (same_secret(code, code_of(codes_, row.next<db::Blob>()))) {
      connection.queue(sql::use_up_sign_in_code, address);
      outcome = buyers_.enrol(connection, {address}).front();
    }
  }
  transaction.commit();
  return outcome;
}

Composer SignIn::composer() const {
  return [codes = codes_](db::Connection& connection, std::optional<EventId> /*event*/,
                          std::string_view email) -> std::optional<Mail> {
    const auto rows = connection.run(sql::live_sign_in_code, email);
    if (rows.empty()) return std::nullopt;
    return code_mail(email, code_of(codes, rows.only().next<db::Blob>()));
  };
}

}  // namespace usher
