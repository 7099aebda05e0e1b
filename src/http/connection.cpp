#include "http/connection.hpp"

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/write.hpp>
#include <unistd.h>

#include <array>
#include <cstring>

namespace usher::http {
namespace {

namespace asio = boost::asio;
using Protocol = asio::generic::stream_protocol;
using Code = boost::system::error_code;

constexpr std::size_t small_buffer = 2048;
constexpr std::size_t large_buffer = std::size_t{64} * 1024;

std::string cause_of(const Code& code) {
  return code == asio::error::eof ? "the peer closed the connection" : code.message();
}

/// It also sends whatever the kernel was keeping back.
void send_at_once(int descriptor) {
  const int on = 1;
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

}  // namespace

// Naming the executor's type spares every operation a type-erased copy of it.
struct Connection::Socket : asio::basic_stream_socket<Protocol, asio::io_context::executor_type> {
  using basic_stream_socket::basic_stream_socket;
};

Connection::Connection(std::shared_ptr<Loop> loop)
    : loop_{std::move(loop)}, socket_{std::make_unique<Socket>(loop_->context())} {}

Connection::~Connection() = default;

void Connection::enrol() {
  send_at_once(socket_->native_handle());
  is_open_ = true;
  loop_->enrol(shared_from_this());
}

void Connection::adopt(int descriptor) {
  Code code;
  if (socket_->assign(Protocol{AF_UNSPEC, IPPROTO_TCP}, descriptor, code)) {
    ::close(descriptor);
    return;
  }
  enrol();
}

void Connection::adopt(Connection& other) {
  socket_.swap(other.socket_);
  buffer_ = other.input();
  end_ = buffer_.size();
  enrol();
  other.close();
}

void Connection::connect(const Address& server, const std::optional<Address>& source) {
  const Protocol::endpoint endpoint{server.raw(), server.size, IPPROTO_TCP};
  Code code;
  if (!socket_->open(endpoint.protocol(), code) && source) {
    code = socket_->bind({source->raw(), source->size, IPPROTO_TCP}, code);
  }
  enrol();
  auto finish = [this, self = shared_from_this()](const Code& outcome) {
    if (outcome) return close(cause_of(outcome));
    if (is_open_) on_written();
  };
  if (code) return loop_->post([finish, code] { finish(code); });
  socket_->async_connect(endpoint, std::move(finish));
}

void Connection::close(std::string_view cause) {
  if (!std::exchange(is_open_, false)) return;
  const auto self = shared_from_this();
  Code ignored;
  ignored = socket_->close(ignored);
  loop_->forget(self);
  on_closed(cause);
}

// The buffer grows while reads fill it, and is small again after a short message.
void Connection::make_room() {
  const bool was_full = end_ == buffer_.size();
  const auto unread = end_ - start_;
  std::memmove(buffer_.data(), buffer_.data() + start_, unread);
  if (was_full && (buffer_.size() < large_buffer || unread == buffer_.size())) {
    buffer_.resize(std::max(small_buffer, buffer_.size() * 2));
  } else if (end_ < small_buffer && buffer_.size() > small_buffer) {
    buffer_.resize(small_buffer);
    buffer_.shrink_to_fit();
  }
  start_ = 0;
  end_ = unread;
}

void Connection::read() {
  if (!is_open_ || std::exchange(is_reading_, true)) return;
  make_room();
  socket_->async_read_some(asio::buffer(buffer_) + end_,
                           [this, self = shared_from_this()](const Code& code, std::size_t bytes) {
                             if (code) return close(cause_of(code));
                             if (is_open_) receive(bytes);
                           });
}

void Connection::receive(std::size_t bytes) {
  is_reading_ = false;
  end_ += bytes;
  if (!is_lingering_) return on_input();
  start_ = end_;
  read();
}

bool Connection::write(std::string_view first, std::string_view second, bool more_follows) {
  if (!is_open_) return false;
  is_corked_ = more_follows;
  std::array parts{iovec{const_cast<char*>(first.data()), first.size()},
                   iovec{const_cast<char*>(second.data()), second.size()}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  // If this fails, so does the write below, which reports it.
  const auto result = sendmsg(socket_->native_handle(), &message,
                              MSG_DONTWAIT | MSG_NOSIGNAL | (more_follows ? MSG_MORE : 0));
  const auto sent = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
  if (sent == first.size() + second.size()) return true;

  const std::array rest{asio::buffer(first) + sent,
                        asio::buffer(second) + (sent - std::min(sent, first.size()))};
  asio::async_write(*socket_, rest, [this, self = shared_from_this()](const Code& code, std::size_t) {
    if (code) return close(cause_of(code));
    if (is_open_) on_written();
  });
  return false;
}

void Connection::push() {
  if (std::exchange(is_corked_, false) && is_open_) send_at_once(socket_->native_handle());
}

void Connection::linger() {
  shutdown(socket_->native_handle(), SHUT_WR);
  is_lingering_ = true;
  deadline_ = now() + std::chrono::seconds{2};
  start_ = end_;
  read();
}

void Connection::expire() {
  deadline_ = Instant::max();
  if (is_lingering_) return close();
  on_deadline();
}

}  // namespace usher::http
