#include "http/acceptor.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include <system_error>

namespace usher::http {

namespace asio = boost::asio;

struct Acceptor::Socket : asio::posix::stream_descriptor {
  using basic_stream_descriptor::basic_stream_descriptor;
};

Acceptor::Acceptor(Loop& loop, const std::string& host_and_port)
    : loop_{loop},
      address_{Address::resolve(host_and_port)},
      socket_{std::make_unique<Socket>(loop.context())} {
  const auto check = [&](int result) {
    if (result < 0)
      throw std::system_error{errno, std::generic_category(), "Cannot listen on " + host_and_port};
    return result;
  };
  // The kernel lowers this to net.core.somaxconn.
  constexpr int backlog = 65'535;
  const int on = 1;
  const int descriptor =
      check(socket(address_.storage.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  socket_->assign(descriptor);
  check(setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on));
  check(bind(descriptor, address_.raw(), address_.size));
  check(listen(descriptor, backlog));
  check(getsockname(descriptor, address_.raw(), &address_.size));
}

Acceptor::~Acceptor() = default;

void Acceptor::start(Receiver receiver) {
  receiver_ = std::move(receiver);
  accept_waiting();
}

void Acceptor::close() { socket_->close(); }

void Acceptor::accept_waiting() {
  if (!socket_->is_open()) return;
  constexpr int round = 64;
  for (int i = 0; i < round; ++i) {
    Address peer;
    const int descriptor = accept4(socket_->native_handle(), peer.raw(), &peer.size, SOCK_CLOEXEC);
    if (descriptor >= 0) {
      receiver_(descriptor, peer);
    } else if (errno == EAGAIN) {
      return socket_->async_wait(Socket::wait_read, [this](const boost::system::error_code& cancelled) {
        if (!cancelled) accept_waiting();
      });
    } else if (errno != ECONNABORTED) {
      // Out of files or memory: trying again at once would only spin.
      return loop_.after(std::chrono::milliseconds{100}, [this] { accept_waiting(); });
    }
  }
  loop_.post([this] { accept_waiting(); });
}

}  // namespace usher::http
