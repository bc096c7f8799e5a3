# The outside programs that tests need, and what happens to a test without them.

# Finds the Python that the tests and the docs' tools run on.
function(motes_has_python_modules result python)
    execute_process(COMMAND ${python} -c "import PIL, jsonschema, tomllib" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(MOTES_PYTHON NAMES python3 python NAMES_PER_DIR VALIDATOR motes_has_python_modules)

# Lets a test say that it lacks something, by printing "SKIPPED: " and the reason.
function(motes_allow_skipping name)
    if(MOTES_REQUIRE_TOOLS)
        set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "SKIPPED: ")
    else()
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^SKIPPED: ")
    endif()
endfunction()

# Stands in for a test that cannot be built or started.
function(motes_skip_test name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
    motes_allow_skipping(${name})
endfunction()
