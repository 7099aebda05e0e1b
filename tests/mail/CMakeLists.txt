usher_test(mail usher_mail test_support)
target_compile_definitions(mail_tests PRIVATE MAIL_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
