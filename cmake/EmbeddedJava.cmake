# Puts jars inside the binary: one for each folder of src/jvm/java, each with a copy of common/, and the
# libraries of its pom.xml.
find_package(Java 1.8 REQUIRED COMPONENTS Development)
if(Java_VERSION VERSION_GREATER_EQUAL 9)
  set(JAVA_RELEASE --release 8)
endif()
find_program(MAVEN mvn REQUIRED)

file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac_path)
cmake_path(GET javac_path PARENT_PATH jdk_bin)
set(JDK_INCLUDE_DIRS ${jdk_bin}/../include ${jdk_bin}/../include/linux)
set(JAVA_ROOT ${PROJECT_SOURCE_DIR}/src/jvm/java)
set(JAVA_LIBRARIES ${PROJECT_BINARY_DIR}/java-libraries)

# Scope "compile" lands in embedded/ and scope "provided" in provided/.
function(copy_java_libraries pom destination)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pom})
  file(SHA256 ${pom} digest)
  if(EXISTS ${destination}/${digest})
    return()
  endif()
  message(STATUS "Copying the Java libraries with Maven")
  file(REMOVE_RECURSE ${destination})
  execute_process(COMMAND ${MAVEN} -B -q -f ${pom} -Dlibraries=${destination} initialize
                  COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH ${destination}/${digest})
endfunction()

# A folder with a pom.xml compiles against the libraries of that one. Its META-INF goes into the jar.
function(add_own_jar folder jar)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.java ${JAVA_ROOT}/common/*.java)
  file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${folder}/META-INF/*)
  if(resources)
    set(add_resources -C ${folder} META-INF)
  endif()
  set(create c0f ${jar})
  if(EXISTS ${folder}/META-INF/MANIFEST.MF)
    set(create c0fm ${jar} ${folder}/META-INF/MANIFEST.MF)
  endif()
  set(library_folder ${JAVA_LIBRARIES})
  if(EXISTS ${folder}/pom.xml)
    set(library_folder ${jar}.libraries)
    copy_java_libraries(${folder}/pom.xml ${library_folder})
  endif()
  file(GLOB libraries ${library_folder}/*/*.jar)
  list(JOIN libraries ":" class_path)
  add_custom_command(
    OUTPUT ${jar}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${jar}.classes
    COMMAND ${CMAKE_COMMAND} -E make_directory ${jar}.classes
    # "options" warns only that release 8 is old, which is the point.
    COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 ${JAVA_RELEASE} -Xlint:all,-options -Werror
            -proc:none -encoding UTF-8 -cp ${class_path} -d ${jar}.classes ${sources}
    COMMAND ${Java_JAR_EXECUTABLE} ${create} -C ${jar}.classes . ${add_resources}
    DEPENDS ${sources} ${resources} ${libraries}
    VERBATIM)
endfunction()

function(embed_jars target)
  copy_java_libraries(${JAVA_ROOT}/pom.xml ${JAVA_LIBRARIES})
  file(GLOB jars ${JAVA_LIBRARIES}/embedded/*.jar)
  file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${JAVA_ROOT}/*)
  foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME name)
    if(IS_DIRECTORY ${folder} AND NOT name MATCHES "^(common|target)$")
      add_own_jar(${folder} ${PROJECT_BINARY_DIR}/java/joulegate-${name}.jar)
      list(APPEND jars ${PROJECT_BINARY_DIR}/java/joulegate-${name}.jar)
    endif()
  endforeach()

  foreach(jar IN LISTS jars)
    cmake_path(GET jar STEM LAST_ONLY name)
    string(MAKE_C_IDENTIFIER "jar_${name}" symbol)
    string(APPEND JAR_DATA "JOULEGATE_JAR(${symbol}, \"${jar}\")\n")
    string(APPEND JAR_ROWS "      {\"${name}\", {${symbol}_begin, ${symbol}_end}},\n")
  endforeach()
  set(table ${PROJECT_BINARY_DIR}/embedded_table.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_table.cpp.in ${table} @ONLY)
  set_source_files_properties(${table} PROPERTIES OBJECT_DEPENDS "${jars}")
  target_sources(${target} PRIVATE ${table})
endfunction()
