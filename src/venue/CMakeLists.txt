usher_library(venue USES base db LINKS csv PACKAGES icu-uc)
