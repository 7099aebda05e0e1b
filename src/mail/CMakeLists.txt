usher_library(mail USES db PACKAGES gmime-3.0 libcurl)
