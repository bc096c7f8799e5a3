# For a unity build: joins the plain sources under each folder of src/ into one unit, and its kernels into another. A
# kernel has Highway include it once for each instruction set, so CMake cannot join those. Here the joined file is what
# Highway includes, and each kernel's own request then meets an include guard.
function(motes_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        string(REGEX MATCH "^[a-z]+" folder ${source})
        file(STRINGS ${source} is_kernel REGEX "foreach_target")
        if(is_kernel)
            set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
            string(APPEND kernels_of_${folder} "#include \"${source}\"\n")
            list(APPEND folders ${folder})
        else()
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
        endif()
    endforeach()

    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        set(joined ${CMAKE_CURRENT_BINARY_DIR}/${folder}_kernels.cpp)
        set(request "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${joined}\"\n")
        set(text "#include \"simd/target.hpp\"\n") # It says which instruction sets Highway may use.
        string(APPEND text "${request}#include <hwy/foreach_target.h>\n${kernels_of_${folder}}${request}")
        file(CONFIGURE OUTPUT ${joined} CONTENT "@text@" @ONLY)
        target_sources(${target} PRIVATE ${joined})
    endforeach()
endfunction()
