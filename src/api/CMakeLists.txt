usher_library(api USES http accounts admission audit checkout drip guard mail payments presale sale suspects venue PACKAGES prometheus-cpp-core)
