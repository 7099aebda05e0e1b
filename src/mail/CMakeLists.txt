usher_library(mail USES base db outbound PACKAGES gmime-3.0 libcurl)
