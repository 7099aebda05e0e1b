usher_library(rehearsal USES base http venue)
