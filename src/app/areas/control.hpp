#pragma once

#include "api/replies_by_event.hpp"
#include "api/routes/control_routes.hpp"
#include "api/routes/webhook_routes.hpp"
#include "api/views.hpp"
#include "app/core.hpp"
#include "control/rehearsals.hpp"
#include "webhooks/collector.hpp"

namespace usher {

/// The control room and outgoing webhooks.
struct ControlArea {
  explicit ControlArea(Core& core)
      : pulse{{core.memory.catalog, core.memory.rooms, core.memory.clock, core.desks.reading,
               [&tallies = core.front.tallies] { return api::take_replies(tallies); }}},
        rehearsals{{core.options.own_url, core.home.shards, core.memory.catalog, core.memory.rooms,
                    core.venues, core.memory.clock, core.memory.signer, core.home.buyers, pulse,
                    [&venues = core.venues](db::Connection& shard, EventId event) {
                      return api::view(audit_event(shard, venues, event));
                    }}},
        collectors{core.home.shards, core.home.url, core.memory.catalog},
        dispatcher{core.home.url, core.memory.clock, core.options.webhook_allowed},
        control_routes{core.memory.clock, pulse, rehearsals, core.desks.organising.home()},
        webhook_routes{core.options.webhook_allowed, core.memory.clock, dispatcher,
                       core.desks.reporting.home()} {
    core.handlers.add(control_routes, webhook_routes);
  }

  void stop() {
    rehearsals.stop();
    pulse.stop();
    collectors.stop();
    dispatcher.stop();
  }

  control::Pulse pulse;
  control::Rehearsals rehearsals;
  db::PerShard<webhooks::Collector> collectors;
  webhooks::Dispatcher dispatcher;
  api::ControlRoutes control_routes;
  api::WebhookRoutes webhook_routes;
};

}  // namespace usher
