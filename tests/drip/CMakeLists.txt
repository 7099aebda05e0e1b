usher_test(drip usher_drip usher_fairness test_harness)
add_dependencies(drip_tests usher)
set_tests_properties(drip PROPERTIES ENVIRONMENT USHER_BIN=${PROJECT_BINARY_DIR}/usher)
