usher_library(checkout USES base db sale admission tickets accounts mail payments)
