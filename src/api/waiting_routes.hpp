#pragma once

#include "admission/rooms.hpp"
#include "api/call.hpp"
#include "api/site.hpp"

namespace usher::api {

/// The pass that came with the call, if it is this buyer's for this event. It may have ended.
[[nodiscard]] std::optional<Pass> shown_pass(const Signer& signer, const Call& call);

struct WaitingRoutes {
  const Site& site;
  const Signer& signer;
  const Clock& clock;
  Rooms& rooms;
  Writers& writers;

  void join(const Call& call) const;
  void show_position(const Call& call) const;
  void take_pass(const Call& call) const;
  void leave(const Call& call) const;

 private:
  void give_cookie(http::Response& response, const Call& call, std::string_view name,
                   std::string_view token) const;
};

}  // namespace usher::api
