add_executable(bench_time time.cpp)
motes_configure(bench_time)
target_compile_definitions(bench_time PRIVATE MOTES_FOUNTAIN="${CMAKE_CURRENT_SOURCE_DIR}/fountain.toml")
target_link_libraries(bench_time PRIVATE motes::motes motes_fmt)
