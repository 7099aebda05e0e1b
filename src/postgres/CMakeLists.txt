usher_library(postgres USES base db LINKS Boost::url)
