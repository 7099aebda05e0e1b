usher_test(db test_support)
