cmake_minimum_required(VERSION 3.22)
project(stepcheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Assumption checker and proof companion for stochastic approximation")

option(STEPCHECK_BUILD_PROGRAM "Build the command line program" ${PROJECT_IS_TOP_LEVEL})
option(STEPCHECK_BUILD_PYTHON "Build the Python module" OFF)
option(STEPCHECK_INSTALL "Add the rules to install and package stepcheck" ${PROJECT_IS_TOP_LEVEL})
option(STEPCHECK_BUILD_TESTS "Build the test suites" OFF)
option(STEPCHECK_BUILD_BENCHMARKS "Build the programs that scripts/benchmark times" OFF)
option(STEPCHECK_BUILD_FUZZERS "Build the libFuzzer targets, and everything under ASan and UBSan (needs clang)" OFF)
option(STEPCHECK_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# -O3 takes longer to compile and runs no faster here.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(Arb REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Sleef REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Utf8proc REQUIRED)

if(STEPCHECK_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=undefined)
  add_link_options(-fsanitize=address,undefined)
endif()

function(stepcheck_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                         $<$<BOOL:${STEPCHECK_WARNINGS_AS_ERRORS}>:-Werror>)
  # Clang 19 blames each call of std::stable_sort for a deprecated function inside libstdc++ 12.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/interfaces/(cli|python)/[^/]*$")
add_library(stepcheck STATIC ${library_sources})
add_library(stepcheck::stepcheck ALIAS stepcheck)
target_compile_features(stepcheck PUBLIC cxx_std_20)
target_include_directories(stepcheck PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
# Users of the installed library do not need those that are only headers.
set(stepcheck_dependencies Arb::Arb fmt::fmt Sleef::Sleef Threads::Threads tomlplusplus::tomlplusplus Utf8proc::Utf8proc
    $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_libraries(stepcheck PRIVATE ${stepcheck_dependencies})
set_target_properties(stepcheck PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)
stepcheck_set_warnings(stepcheck)
include(EmbedTheory)
include(VectorKernels)

set_source_files_properties(src/interfaces/api/report.cpp PROPERTIES COMPILE_DEFINITIONS STEPCHECK_VERSION="${PROJECT_VERSION}")

if(STEPCHECK_BUILD_PROGRAM OR STEPCHECK_BUILD_TESTS)
  find_package(CLI11 REQUIRED)
  file(GLOB cli_sources CONFIGURE_DEPENDS src/interfaces/cli/*.cpp)
  if(STEPCHECK_BUILD_FUZZERS OR CMAKE_CXX_FLAGS MATCHES "-fsanitize") # A sanitizer must see every block that is freed.
    list(FILTER cli_sources EXCLUDE REGEX "small_blocks")
  endif()
  add_executable(stepcheck_cli ${cli_sources})
  target_include_directories(stepcheck_cli PRIVATE src)
  target_link_libraries(stepcheck_cli PRIVATE stepcheck CLI11::CLI11 fmt::fmt Threads::Threads)
  set_target_properties(stepcheck_cli PROPERTIES OUTPUT_NAME stepcheck)
  stepcheck_set_warnings(stepcheck_cli)
endif()

if(STEPCHECK_BUILD_PYTHON)
  add_subdirectory(src/interfaces/python)
endif()

if(STEPCHECK_INSTALL)
  include(Install)
endif()

if(STEPCHECK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(STEPCHECK_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
if(STEPCHECK_BUILD_BENCHMARKS)
  add_subdirectory(tests/benchmarks)
endif()
