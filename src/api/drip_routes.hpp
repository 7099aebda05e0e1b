#pragma once

#include "api/entrance.hpp"
#include "sale/writers.hpp"

namespace usher::api {

struct DripRoutes {
  const Clock& clock;
  const Entrance& entrance;
  Writers& writers;
  db::Desk& reading;

  void attempt(const Call& call);
  void show_day(const Call& call);
};

}  // namespace usher::api
