#include "http/client_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "http/connection.hpp"
#include "http/parser.hpp"
#include "http/text.hpp"

namespace usher::http {
namespace {

using namespace std::chrono_literals;

constexpr auto patience = 60s;
/// Shorter than a server's, so that it does not close a connection just as a call goes out.
constexpr auto idle_limit = 20s;
constexpr std::size_t header_limit = std::size_t{64} * 1024;

std::chrono::seconds retry_after(const Request& message) {
  const auto text = message.header("Retry-After");
  int seconds = 0;
  std::from_chars(text.begin(), text.end(), seconds);
  return std::chrono::seconds{seconds};
}

}  // namespace

std::string serialize(const Call& call, std::string_view host) {
  check_headers(call);
  auto bytes = fmt::format("{} {} HTTP/1.1\r\n", call.method, call.target);
  if (std::ranges::none_of(call.headers, [](const auto& header) { return same_word(header.first, "Host"); }))
    bytes += fmt::format("Host: {}\r\n", host);
  for (const auto& [name, value] : call.headers) bytes.append(name).append(": ").append(value).append("\r\n");
  if (call.method != "GET") bytes += fmt::format("Content-Length: {}\r\n", call.body.size());
  bytes.append("\r\n").append(call.body);
  return bytes;
}

/// One connection. It always reads, to notice at once when the server closes it.
class ClientPool::Line final : public Connection {
 public:
  explicit Line(ClientPool& pool) : Connection{pool.loop_}, pool_{pool} {}

  void open(Errand errand) {
    take(std::move(errand));
    connect(pool_.origin_.address, pool_.source_);
  }

  void reuse(Errand errand) {
    take(std::move(errand));
    transmit();
  }

 private:
  void take(Errand errand) {
    errand_ = std::move(errand);
    set_deadline(now() + patience);
  }

  void transmit() {
    is_writing_ = !write(errand_.bytes);
    read();
  }

  void on_written() override {
    is_writing_ = false;
    if (!std::exchange(is_connected_, true)) transmit();
  }

  void on_input() override {
    if (!errand_.receiver) return close();
    while (!parser_.is_done()) {
      const auto used = parser_.feed(input());
      if (!used) return close(used.error().cause);
      if (*used == 0) return read();
      consume(*used);
    }
    finish();
  }

  void finish() {
    const auto& message = parser_.message();
    Reply reply{parser_.status(),
                std::string{message.body},
                retry_after(message),
                {message.headers.begin(), message.headers.end()}};
    auto receiver = std::exchange(errand_.receiver, nullptr);
    if (parser_.keeps_alive() && !is_writing_) {
      parser_.reset();
      set_deadline(now() + idle_limit);
      read();
      pool_.idle_.push_back(this);
      pool_.dispatch();
    } else {
      close();
    }
    receiver(std::move(reply));
  }

  void on_deadline() override { close("no reply came within a minute"); }

  // A loop that is stopping drops the task, and so opens no new line.
  void on_closed(std::string_view cause) override {
    std::erase(pool_.idle_, this);
    loop()->post(
        [&pool = pool_, receiver = std::move(errand_.receiver), cause = std::string{cause}]() mutable {
          ++pool.unopened_;
          pool.dispatch();
          if (receiver) receiver(std::unexpected{std::move(cause)});
        });
  }

  ClientPool& pool_;
  Parser<Direction::reply> parser_{header_limit};
  Errand errand_;
  bool is_connected_ = false;
  bool is_writing_ = false;
};

ClientPool::ClientPool(std::shared_ptr<Loop> loop, Origin origin, std::size_t max_connections,
                       std::optional<Address> source)
    : loop_{std::move(loop)}, origin_{std::move(origin)}, unopened_{max_connections}, source_{source} {}

void ClientPool::send(const Call& call, Receiver receiver) {
  waiting_.push_back({serialize(call, origin_.host), std::move(receiver)});
  dispatch();
}

void ClientPool::dispatch() {
  while (!waiting_.empty() && (!idle_.empty() || unopened_ > 0)) {
    auto errand = std::move(waiting_.front());
    waiting_.pop_front();
    if (idle_.empty()) {
      --unopened_;
      std::make_shared<Line>(*this)->open(std::move(errand));
    } else {
      auto* line = idle_.back();
      idle_.pop_back();
      line->reuse(std::move(errand));
    }
  }
}

}  // namespace usher::http
