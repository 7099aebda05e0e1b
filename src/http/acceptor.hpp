#pragma once

#include <functional>
#include <memory>
#include <string>

#include "http/address.hpp"
#include "http/loop.hpp"

namespace usher::http {

/// A listening socket. Its sockets are closed on exec, so that no child process keeps them open.
class Acceptor {
 public:
  /// Takes over the socket.
  using Receiver = std::function<void(int descriptor, const Address& peer)>;

  /// Throws std::runtime_error with the address and the cause. The loop must outlive it.
  Acceptor(Loop& loop, const std::string& host_and_port);
  ~Acceptor();

  [[nodiscard]] int port() const { return address_.port(); }

  /// Both on the loop.
  void start(Receiver receiver);
  void close();

 private:
  struct Socket;

  void accept_waiting();

  Loop& loop_;
  Address address_;
  std::unique_ptr<Socket> socket_;
  Receiver receiver_;
};

}  // namespace usher::http
