#pragma once

#include <map>
#include <string>

#include "base/signer.hpp"
#include "mail/mail.hpp"
#include "sale/catalog.hpp"

namespace usher {

/// Every presale. Its threads end before the routes that use it are gone.
class Presales {
 public:
  Presales(const std::string& home_url, const Clock& clock);
  void stop();
};

/// By kind, for home's Postman.
[[nodiscard]] std::map<std::string, Composer> presale_composers(const Signer& signer, const Catalog& catalog,
                                                                const std::string& public_url);

}  // namespace usher
