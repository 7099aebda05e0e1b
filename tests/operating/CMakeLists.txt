usher_test(operating test_harness)
add_dependencies(operating_tests usher)
set_tests_properties(operating PROPERTIES COST 500
  ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
