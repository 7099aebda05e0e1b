usher_library(suspects USES base db admission)
