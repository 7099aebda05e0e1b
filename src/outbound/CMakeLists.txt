usher_library(outbound USES base PACKAGES libcurl)
