#pragma once

#include <filesystem>
#include <string>

#include "db/shards.hpp"

namespace usher {

struct BackupOptions {
  std::filesystem::path folder;
  std::filesystem::path data;
  /// Home. Empty for the private PostgreSQL in `data`.
  std::string database;
  /// The others, without their numbers.
  db::Shards shards;
};

void back_up(const BackupOptions& options);
void restore(const BackupOptions& options);

}  // namespace usher
