#pragma once

#include "app/options.hpp"

namespace usher {

/// Serves until SIGTERM or SIGINT. For a demo, it also puts a stadium on sale and plays a crowd.
/// Call it before any other thread exists.
void serve(ServeOptions options);

}  // namespace usher
