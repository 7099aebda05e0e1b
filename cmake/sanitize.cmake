set(USHER_SANITIZE "" CACHE STRING "The value of -fsanitize for everything that is built, or nothing")

add_library(sanitizer_options OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/sanitize/options.cpp)
target_compile_definitions(sanitizer_options PRIVATE USHER_REPORTS="${PROJECT_BINARY_DIR}/reports")
if(NOT USHER_SANITIZE)
  return()
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
# Instrumented code makes GCC see uninitialised values and overruns where there are none.
add_compile_options(-fsanitize=${USHER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer
  -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
# As shared libraries, GCC's UBSan ignores log_path, and TSan crashes behind the model check's libfaketime.
add_link_options(-fsanitize=${USHER_SANITIZE} -static-libasan -static-libubsan -static-libtsan)
link_libraries($<TARGET_OBJECTS:sanitizer_options>)
