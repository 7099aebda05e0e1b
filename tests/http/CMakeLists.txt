usher_test(http usher_http test_support)
