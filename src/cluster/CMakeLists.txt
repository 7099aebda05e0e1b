usher_library(cluster USES api LINKS Boost::url PACKAGES hiredis rdkafka zlib)
