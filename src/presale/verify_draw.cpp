#include "presale/verify_draw.hpp"

namespace usher {

bool verify_draw(const std::filesystem::path&, const std::optional<std::string>&) { return false; }

}  // namespace usher
