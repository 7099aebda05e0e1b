#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <random>
#include <string>

#include "http/client_pool.hpp"
#include "rehearsal/witness.hpp"

namespace usher::rehearsal {

/// What the simulated buyers of one event share: a loop, connections and a witness. Used on one thread.
class Crowd {
 public:
  /// Gets nothing if the witness was told that the server is lost.
  using Receiver = std::move_only_function<void(std::optional<http::Reply>)>;

  /// The crowds of a tour share a loop, and divide the connections among them.
  struct Tour {
    std::shared_ptr<http::Loop> loop;
    int shows;
  };

  Crowd(const http::Origin& origin, const std::string& slug, Witness& witness, std::uint64_t seed,
        const Tour& tour = {std::make_shared<http::Loop>(), 1});

  /// Makes the call at `due`. A broken connection, a 429, a 502, a 503 and a 504 are tried again, unchanged,
  /// for up to a minute, so the call must be safe to repeat. Its target is relative to the event.
  void ask(Step step, http::Instant due, http::Call call, Receiver receiver);

  /// The pause from now, and up to a fifth more, so that buyers do not move in step.
  [[nodiscard]] http::Instant after(std::chrono::duration<double> pause);

  [[nodiscard]] http::Loop& loop() const { return *loop_; }
  [[nodiscard]] Witness& witness() const { return witness_; }
  [[nodiscard]] std::mt19937_64& random() { return random_; }

 private:
  struct Question;

  [[nodiscard]] http::ClientPool& pool_for(Step step);
  void send(std::unique_ptr<Question> question);
  void send_at(http::Instant time, std::unique_ptr<Question> question);
  void receive(std::unique_ptr<Question> question, http::ClientPool::Outcome outcome);

  std::shared_ptr<http::Loop> loop_;
  /// Apart, so that a hold does not lapse while its order waits for a connection behind the line.
  http::ClientPool line_;
  http::ClientPool choosing_;
  http::ClientPool finishing_;
  std::string event_path_;
  Witness& witness_;
  std::mt19937_64 random_;
};

}  // namespace usher::rehearsal
