usher_test(money test_harness)
add_dependencies(money_tests usher)
set_tests_properties(money PROPERTIES COST 900
  ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
