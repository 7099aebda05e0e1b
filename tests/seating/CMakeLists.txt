usher_test(seating usher_seating)
