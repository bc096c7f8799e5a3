# Finds the Python that the tests and the docs' tools run on.
function(motes_has_python_modules result python)
    execute_process(COMMAND ${python} -c "import PIL, jsonschema, tomllib" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(MOTES_PYTHON NAMES python3 python NAMES_PER_DIR VALIDATOR motes_has_python_modules)
