usher_library(payments USES base PACKAGES libcurl)
