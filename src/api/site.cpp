#include "api/site.hpp"

#include <fmt/format.h>

namespace usher::api {

bool Site::is_foreign(const http::Request& request) const {
  const auto relation = request.header("Sec-Fetch-Site");
  const auto origin = request.header("Origin");
  if (origin.empty()) return relation == "cross-site" || relation == "same-site";
  if (relation == "same-origin" || origin == public_url) return false;
  const auto scheme_end = origin.find("://");
  return scheme_end == std::string_view::npos || origin.substr(scheme_end + 3) != request.header("Host");
}

std::string_view Site::client_of(const http::Request& request) const {
  const auto forwarded = behind_proxy ? request.header("X-Forwarded-For") : "";
  // Only the last entry is the proxy's own word.
  return forwarded.empty() ? request.client : forwarded.substr(forwarded.find_last_of(", ") + 1);
}

void Site::set_cookie(http::Response& response, std::string_view name, std::string_view value,
                      std::string_view path, Seconds life) const {
  response.add_header("Set-Cookie",
                      fmt::format("{}={}; Path={}; Max-Age={}; HttpOnly; SameSite=Lax{}", name, value, path,
                                  life.count(), public_url.starts_with("https:") ? "; Secure" : ""));
}

}  // namespace usher::api
