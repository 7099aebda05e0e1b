add_subdirectory(harness)
usher_test(api test_harness usher_tickets)
add_dependencies(api_tests usher)
# The longest suite starts first.
set_tests_properties(api PROPERTIES COST 1000
  ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
