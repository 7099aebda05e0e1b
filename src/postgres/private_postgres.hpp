#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace usher {

/// A PostgreSQL server that lives in the data folder and runs as long as this object does. It is started
/// again if it dies, and stops by itself if this process is killed.
///
///     postgres/       the cluster, made on first use
///     postgres.log    the server's log
///     socket/         the only way in, closed to other users
///     database-url    `url()`, while the server runs
///
/// For root it runs as the user `postgres`, or as whoever owns the cluster.
class PrivatePostgres {
 public:
  /// Returns once the server accepts connections. Throws std::runtime_error, which names the cause,
  /// also when another Usher is using the folder.
  explicit PrivatePostgres(const std::filesystem::path& data_folder);
  /// Ends open sessions and waits for a clean shutdown.
  ~PrivatePostgres();

  /// For a superuser. It is the same on every start, unless the folder's path is too long for a socket.
  [[nodiscard]] const std::string& url() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace usher
