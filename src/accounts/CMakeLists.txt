usher_library(accounts USES db mail PACKAGES icu-uc)
