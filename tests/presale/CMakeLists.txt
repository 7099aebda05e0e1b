usher_test(presale test_harness)
add_dependencies(presale_tests usher)
set_tests_properties(presale PROPERTIES COST 300
  ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
