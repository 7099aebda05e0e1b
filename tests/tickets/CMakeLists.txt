usher_test(tickets usher_tickets test_support)
