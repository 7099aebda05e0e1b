add_executable(postgres_holder holder/main.cpp)
target_link_libraries(postgres_holder PRIVATE usher_postgres)

usher_test(postgres test_support)
add_dependencies(postgres_tests postgres_holder)
