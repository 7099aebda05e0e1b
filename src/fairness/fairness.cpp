#include "fairness/fairness.hpp"

namespace usher {

bool rehearse_scripts(const ScriptRehearsalOptions&) { return false; }

}  // namespace usher
