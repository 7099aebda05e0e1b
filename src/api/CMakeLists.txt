usher_library(api USES http accounts admission audit checkout mail payments sale venue PACKAGES prometheus-cpp-core)
