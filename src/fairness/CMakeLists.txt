usher_library(fairness USES base http rehearsal)
