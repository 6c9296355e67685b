# `cmake --install`, and CPack's .deb and portable tarball.
include(GNUInstallDirs)

# Only the tarball has libraries there. The old kind of path also serves the libraries' own needs.
set_target_properties(joulegate PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/joulegate" BUILD_WITH_INSTALL_RPATH ON)
target_link_options(joulegate PRIVATE -Wl,--disable-new-dtags)

install(TARGETS joulegate)
install(FILES README.md NOTICE LICENSE config/joulegate.toml TYPE DOC)
install(DIRECTORY docs ci-templates TYPE DOC)

function(install_completion shell path)
  cmake_path(GET path PARENT_PATH folder)
  install(CODE "
    set(folder \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/${folder}\")
    file(MAKE_DIRECTORY \"\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:joulegate>\" completion ${shell}
                    OUTPUT_FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/${path}\" COMMAND_ERROR_IS_FATAL ANY)")
endfunction()
install_completion(bash bash-completion/completions/joulegate)
install_completion(zsh zsh/vendor-completions/_joulegate)
install_completion(fish fish/vendor_completions.d/joulegate.fish)

install(CODE "set(program \"$<TARGET_FILE:joulegate>\")" COMPONENT libraries EXCLUDE_FROM_ALL)
install(SCRIPT cmake/BundleLibraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageOptions.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME joulegate-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Regression tests and an energy gate for Java pull requests")
set(CPACK_PACKAGE_CONTACT "The joulegate project")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It writes JUnit tests for the classes that a change touches, and compares the\nenergy of the project's tests on base and head.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "git (>= 1:2.32)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, default-jdk-headless | java-sdk-headless, maven")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
