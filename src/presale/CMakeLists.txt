usher_library(presale USES base db accounts admission guard mail sale venue)
