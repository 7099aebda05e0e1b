usher_library(reconcile USES base http payments)
