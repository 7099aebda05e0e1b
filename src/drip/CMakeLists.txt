usher_library(drip USES base db sale PACKAGES icu-i18n icu-uc)
