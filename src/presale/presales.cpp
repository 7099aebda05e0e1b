#include "presale/presales.hpp"

namespace usher {

Presales::Presales(const std::string&, const Clock&) {}
void Presales::stop() {}
std::map<std::string, Composer> presale_composers(const Signer&, const Catalog&, const std::string&) {
  return {};
}

}  // namespace usher
