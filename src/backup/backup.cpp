#include "backup/backup.hpp"

namespace usher {

void back_up(const BackupOptions&) {}
void restore(const BackupOptions&) {}

}  // namespace usher
