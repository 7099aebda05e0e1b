usher_test(guard test_harness usher_guard)
add_dependencies(guard_tests usher)
set_tests_properties(guard PROPERTIES COST 300
  ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
