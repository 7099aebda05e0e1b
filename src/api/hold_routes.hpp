#pragma once

#include "admission/rooms.hpp"
#include "api/call.hpp"
#include "api/live_maps.hpp"
#include "api/shared_reply.hpp"

namespace usher::api {

/// Looking at seats, and holding them.
struct HoldRoutes {
  const Signer& signer;
  const Clock& clock;
  Rooms& rooms;
  Writers& writers;
  LiveMaps& live_maps;
  db::Workers& reading;
  /// By the feed's version.
  LatestReplies<std::int64_t> seat_maps{};

  void show_seat_map(const Call& call);
  void listen(const Call& call) const;
  void take_hold(const Call& call) const;
  void release_hold(const Call& call) const;
  void show_hold(const Call& call) const;
  void list_holds(const Call& call) const;

 private:
  /// How long the caller may go on looking; nothing if they may not.
  [[nodiscard]] std::optional<Duration> time_inside(const Call& call, const std::optional<Pass>& pass) const;
};

}  // namespace usher::api
