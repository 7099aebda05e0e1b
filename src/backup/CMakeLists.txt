usher_library(backup USES base db postgres PACKAGES libpq libsodium)
