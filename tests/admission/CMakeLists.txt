usher_test(admission usher_admission)
