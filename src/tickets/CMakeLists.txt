usher_library(tickets USES base PACKAGES libsodium libqrencode pangocairo cairo-pdf)
