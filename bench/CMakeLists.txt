file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(usher_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(usher_bench PRIVATE usher_postgres usher_rehearsal)
target_precompile_headers(usher_bench REUSE_FROM usher_precompiled)
