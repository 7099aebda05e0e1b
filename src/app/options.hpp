#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "api/site.hpp"
#include "mail/options.hpp"
#include "payments/stripe_options.hpp"

namespace usher {

struct ServeOptions {
  std::filesystem::path data = "usher-data";
  std::string listen = "127.0.0.1:8080";
  /// Empty for a private PostgreSQL in the data folder.
  std::string database;
  std::optional<std::string> admin_key;
  int threads = 1;
  api::Site site;
  MailOptions mail;
  StripeOptions stripe;
  bool is_demo = false;
};

}  // namespace usher
