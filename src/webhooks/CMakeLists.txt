usher_library(webhooks USES base db checkout http outbound sale PACKAGES libcurl)
