#pragma once

#include "base/ticker.hpp"
#include "sale/writers.hpp"

namespace usher {

/// Has lapsed holds ended on events that nobody is buying from, so that their maps stay true.
class Sweeper {
 public:
  Sweeper(const db::Shard& shard, Writers& writers);

 private:
  void sweep();

  db::Connection connection_;
  Writers& writers_;
  Ticker ticker_;
};

}  // namespace usher
