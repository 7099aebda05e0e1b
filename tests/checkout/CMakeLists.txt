usher_test(checkout usher_checkout)
