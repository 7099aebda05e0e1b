usher_library(db USES base PACKAGES libpq)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
usher_embed(usher_db migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
