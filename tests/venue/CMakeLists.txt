usher_test(venue usher_venue test_support)
