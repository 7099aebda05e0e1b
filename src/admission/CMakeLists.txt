usher_library(admission USES base db sale)
