usher_test(api test_support usher_tickets curl)
set_tests_properties(api PROPERTIES
  ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
