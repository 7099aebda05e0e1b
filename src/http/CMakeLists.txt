usher_library(http USES base outbound LINKS Boost::url PACKAGES libcurl)
