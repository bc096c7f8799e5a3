# love/ in the build folder is the example game, ready to run. Its folder motes/ is all that another game needs.
set(game ${PROJECT_BINARY_DIR}/love)
set(library libmotes_c${CMAKE_SHARED_LIBRARY_SUFFIX})
if(WIN32)
    set(library motes_c.dll)
endif()
add_custom_target(motes_love ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/examples/love ${game}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/motes ${game}/motes
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/include/motes/motes.h ${PROJECT_SOURCE_DIR}/LICENSE
            ${game}/motes
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:motes_c> ${game}/motes/${library})
add_dependencies(motes_love motes_c)
