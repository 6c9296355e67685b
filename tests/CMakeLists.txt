find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in other processes, so optimising them only slows the build.
add_compile_options(-O0)

copy_java_libraries(${CMAKE_CURRENT_SOURCE_DIR}/libraries/pom.xml ${PROJECT_BINARY_DIR}/application-libraries)

# The paths live in one source file, so that the other tests compile alike in every checkout.
set_source_files_properties(helpers/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC ${helper_sources})
compile_by_folder(test_helpers)
target_include_directories(test_helpers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_helpers PUBLIC jvm GTest::gtest_main GTest::gmock rapidcheck PkgConfig::httplib
                      nlohmann_json::nlohmann_json)

# The tests that start a JVM, which `./dev quick` leaves out. One that is missing here fails there.
set(with_jvm_budget "*Application*:Awkward*:Campaign.*:CostlyCallSearch.*:RoundTripSearch.*:Environment*:Portability.*:Refresh.*:*ReleasedSuites.*:Search.*:Split.*:Warnings.*")
set(with_jvm_bytecode "*")
set(with_jvm_change "Compare.*")
set(with_jvm_commands "*")
set(with_jvm_compare "*Comparing*:Counting.*:*Measure*:Stalls.*")
set(with_jvm_generator "Algorithms.*:Catalog.*:Checks.*:Executor.*:Guards.*:Literals.*:Minimiser.*:Plan.*:Recipes.*\
:Recorder.*:Rewriter.*:*RoundTrip.*:Schemes.*:Selection.*:SuiteFile.*:Types.*:Variation.*:*Writer.*")
set(with_jvm_project "BaseFailure.*:CachedBase.*:Copies.*:MavenBuild.*:Selection.*")

function(discover_tests layer filter label)
  gtest_discover_tests(${layer}_tests TEST_FILTER "${filter}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900 ENVIRONMENT "RC_PARAMS=seed=1" LABELS ${label})
endfunction()

# tests/NAME holds the tests of the layer NAME, in the program NAME_tests.
get_property(layers GLOBAL PROPERTY JOULEGATE_LAYERS)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    compile_by_folder(${layer}_tests)
    target_link_libraries(${layer}_tests PRIVATE ${layer} test_helpers)
    if(layer MATCHES "^(budget|compare|nightly|study|commands|cli)$") # these start the binary
      add_dependencies(${layer}_tests joulegate)
    endif()
    discover_tests(${layer} "*-${with_jvm_${layer}}" ${layer})
    if(DEFINED with_jvm_${layer})
      discover_tests(${layer} "${with_jvm_${layer}}" ${layer}-with-jvm)
    endif()
  endif()
endforeach()
