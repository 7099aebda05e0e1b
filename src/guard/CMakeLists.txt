usher_library(guard USES base db accounts)
