usher_library(api USES http accounts admission audit checkout mail sale venue PACKAGES prometheus-cpp-core)
