file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_harness STATIC ${sources})
target_link_libraries(test_harness PUBLIC test_support PRIVATE curl)
target_precompile_headers(test_harness REUSE_FROM test_precompiled)
