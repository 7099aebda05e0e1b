file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC test_options usher_postgres PRIVATE curl)
target_precompile_headers(test_support REUSE_FROM test_precompiled)
