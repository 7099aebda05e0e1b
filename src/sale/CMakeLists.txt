usher_library(sale USES base db venue seating tickets payments)
