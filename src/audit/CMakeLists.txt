usher_library(audit USES base db sale checkout)
