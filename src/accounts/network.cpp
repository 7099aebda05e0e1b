#include "accounts/network.hpp"

#include <arpa/inet.h>

#include "base/encoding.hpp"

namespace usher {

std::string network_of(std::string_view address) {
  const std::string without_zone{address.substr(0, address.find('%'))};
  const auto as_ipv6 = without_zone.contains(':') ? without_zone : "::ffff:" + without_zone;
  in6_addr parsed{};
  if (inet_pton(AF_INET6, as_ipv6.c_str(), &parsed) != 1) return "unknown";
  const std::string_view bytes{reinterpret_cast<const char*>(&parsed), sizeof parsed};
  return to_hex(IN6_IS_ADDR_V4MAPPED(&parsed) ? bytes.substr(12) : bytes.substr(0, 8));
}

}  // namespace usher
