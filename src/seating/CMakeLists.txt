usher_library(seating USES venue)
