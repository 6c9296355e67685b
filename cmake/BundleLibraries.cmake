# Copies the shared libraries of `program` beside it, each with its licence. The ones that a JDK loads too stay
# the system's, as the JVM runs inside the program.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+|z)\\.so")
set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
file(MAKE_DIRECTORY "${prefix}/lib/joulegate" "${prefix}/share/doc/joulegate/licences")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} "${prefix}/lib/joulegate/${name}")

  cmake_path(GET real FILENAME real_name)
  execute_process(COMMAND dpkg-query --search "*/${real_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(NOT EXISTS /usr/share/doc/${package}/copyright)
    message(FATAL_ERROR "No licence was found for ${name}. Make the tarball on Debian or Ubuntu.")
  endif()
  file(COPY_FILE /usr/share/doc/${package}/copyright "${prefix}/share/doc/joulegate/licences/${package}")
endforeach()
