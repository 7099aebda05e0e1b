usher_library(payments USES base outbound PACKAGES libcurl)
