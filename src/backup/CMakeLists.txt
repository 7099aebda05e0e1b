usher_library(backup USES base db postgres)
