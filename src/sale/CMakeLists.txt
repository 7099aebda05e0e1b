usher_library(sale USES base db guard venue seating tickets payments)
