#pragma once

#include "api/call.hpp"

namespace usher::api {

struct CodeRoutes {
  const Clock& clock;
  db::Desk& reading;
  db::Desk& organising;

  void unlock(const Call& call);
  void create(const Call& call);
  void list(const Call& call);
  void remove(const Call& call);
};

}  // namespace usher::api
