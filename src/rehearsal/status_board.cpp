#include "rehearsal/status_board.hpp"

#include <boost/json.hpp>

#include "rehearsal/crowd.hpp"
#include "rehearsal/organiser.hpp"

namespace usher::rehearsal {

void StatusBoard::await_call(std::int64_t number, Waiter waiter) {
  waiters_.emplace_hint(waiters_.end(), number, std::move(waiter));
  if (!is_refreshing_) refresh();
}

void StatusBoard::refresh() {
  is_refreshing_ = !waiters_.empty();
  if (!is_refreshing_) return;
  crowd_.ask(Step::status, crowd_.after(std::chrono::seconds{1}), {.target = "/status"},
             [this](const auto& reply) {
               if (reply) read(*reply);
               refresh();
             });
}

void StatusBoard::read(const http::Reply& status) {
  try {
    const auto body = json::parse(status.body);
    const auto& state = body.at("state").as_string();
    const bool is_over = state == "sold_out" || state == "closed" || state == "cancelled";
    const auto now_serving = body.at("now_serving").as_int64();
    while (!waiters_.empty() && (is_over || waiters_.begin()->first <= now_serving)) {
      waiters_.extract(waiters_.begin()).mapped()(is_over ? News::sale_is_over : News::called);
    }
  } catch (const std::exception&) {
    crowd_.witness().faulted("status had an unexpected answer: " + describe(status));
  }
}

}  // namespace usher::rehearsal
