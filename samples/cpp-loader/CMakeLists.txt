cmake_minimum_required(VERSION 3.16)
project(studio_mesh LANGUAGES CXX)

find_path(MAQUETTE_INCLUDE maquette.h DOC "The folder with maquette.h"
  HINTS "${CMAKE_CURRENT_SOURCE_DIR}/../../include" "${CMAKE_CURRENT_SOURCE_DIR}/../../plugin-api/abi/include")

add_library(maquette_plugin_studio_mesh SHARED src/plugin.cpp src/studio_mesh.cpp)
target_include_directories(maquette_plugin_studio_mesh PRIVATE "${MAQUETTE_INCLUDE}")
target_compile_options(maquette_plugin_studio_mesh PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/W4,-Wall;-Wextra;-Wpedantic>")
set_target_properties(maquette_plugin_studio_mesh PROPERTIES
    CXX_STANDARD 17
    CXX_STANDARD_REQUIRED ON
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    # The empty expression stops a generator with several configurations from adding a folder for each.
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}$<0:>"
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}$<0:>")
