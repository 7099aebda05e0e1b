usher_library(http USES base LINKS Boost::url PACKAGES libcurl)
