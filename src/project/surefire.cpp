#include "project/surefire.hpp"

#include <fnmatch.h>

#include "project/arg_line.hpp"
#include "project/properties_file.hpp"
#include "support/text.hpp"

namespace joulegate::project {
namespace {

using Properties = std::map<std::string, std::string>;

void append_items(std::vector<std::string>& items, std::string_view text) {
  for (const std::string& item : split(text, ',')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
}

// Empty if the parameter is not set or its file is missing.
std::string file_parameter(pugi::xml_node parameter, const fs::path& directory) {
  const fs::path file = directory / parameter.text().get();
  return fs::is_regular_file(file) ? read_file(file) : "";
}

std::vector<std::string> patterns(pugi::xml_node surefire, const std::string& name,
                                  const fs::path& directory) {
  std::vector<std::string> items = list_parameter(surefire.child(name.c_str()));
  const pugi::xml_node file = surefire.child((name + "File").c_str());
  for (const std::string& line : split(file_parameter(file, directory), '\n')) {
    if (!trim(line).starts_with('#')) append_items(items, line);
  }
  return items;
}

void read_selection(TestSetup& setup, pugi::xml_node surefire, const fs::path& directory) {
  std::vector<std::string> includes = list_parameter(surefire.child("test"));
  if (includes.empty()) {
    includes = patterns(surefire, "includes", directory);
    setup.excludes = patterns(surefire, "excludes", directory);
  }
  for (const std::string& pattern : includes) {
    if (pattern.starts_with('!')) {
      setup.excludes.push_back(pattern.substr(1));
    } else {
      setup.includes.push_back(pattern);
    }
  }
  setup.included_tags = list_parameter(surefire.child("groups"));
  setup.excluded_tags = list_parameter(surefire.child("excludedGroups"));
}

// The project's JaCoCo plugin does not run, so the property that it would set is still a placeholder.
bool is_placeholder(const std::string& argument) {
  return (argument.starts_with("@{") || argument.starts_with("${")) && argument.ends_with('}');
}

// Two agents would instrument each class twice, which fails.
bool is_jacoco_agent(const std::string& argument) {
  const std::string jar = fs::path(argument.substr(0, argument.find('='))).filename();
  return argument.starts_with("-javaagent:") && jar.find("jacoco") != std::string::npos;
}

// Either <name>value</name> or <property><name/><value/></property>.
void add_entries(Properties& properties, pugi::xml_node parameter) {
  for (const pugi::xml_node entry : parameter.children()) {
    if (entry.child("name")) {
      properties[entry.child_value("name")] = entry.child_value("value");
    } else if (entry.type() == pugi::node_element) {
      properties[entry.name()] = entry.text().get();
    }
  }
}

// Later sources win, in Surefire's order.
Properties system_properties(pugi::xml_node module, const fs::path& directory) {
  const pugi::xml_node surefire = module.child("surefire");
  const pugi::xml_node build = module.parent();
  Properties properties = parse_properties(file_parameter(surefire.child("systemPropertiesFile"), directory));
  add_entries(properties, surefire.child("systemProperties"));
  add_entries(properties, surefire.child("systemPropertyVariables"));
  for (const pugi::xml_node property : build.children("userProperty")) {
    const std::string name = property.attribute("name").value();
    const bool is_build_stamp = name.starts_with("git.");
    if (!is_build_stamp && !name.starts_with("joulegate.") && name != "maven.ext.class.path" &&
        name != "style.color")
      properties[name] = property.text().get();
  }
  if (const pugi::xml_node repository = build.child("localRepository")) {
    properties["basedir"] = directory;
    properties["localRepository"] = repository.text().get();
  }

  // The JUnit Platform also looks for its configuration among the system properties.
  Properties for_provider;
  add_entries(for_provider, surefire.child("properties"));
  for (auto& [name, value] : parse_properties(for_provider["configurationParameters"]))
    properties[name] = trim(value);

  // Surefire sets its properties once the JVM is up, which is too late for these.
  for (const char* name : {"file.encoding", "java.library.path", "line.separator"}) properties.erase(name);
  return properties;
}

void read_forks(TestSetup& setup, pugi::xml_node module) {
  const pugi::xml_node surefire = module.child("surefire");
  if (trim(surefire.child_value("forkCount")) == "0") return;
  setup.uses_module_path =
      module.child("isJavaModule").text().as_bool() && surefire.child("useModulePath").text().as_bool(true);
  setup.classes_per_jvm =
      surefire.child("forkEvery").text().as_int(surefire.child("reuseForks").text().as_bool(true) ? 0 : 1);
  // Here they run one after the other.
  const auto number = [](const std::string& text) {
    return replace_all(text, "${surefire.forkNumber}", "1");
  };
  for (std::string& argument : setup.jvm_arguments) argument = number(argument);
  for (Properties* table : {&setup.system_properties, &setup.environment}) {
    for (auto& [name, value] : *table) value = number(value);
  }
  setup.working_directory = number(setup.working_directory);
}

}  // namespace

std::vector<std::string> list_parameter(pugi::xml_node parameter) {
  std::vector<std::string> items;
  for (const pugi::xml_node item : parameter.children()) append_items(items, item.text().get());
  return items;
}

TestSetup read_test_setup(pugi::xml_node module) {
  const pugi::xml_node surefire = module.child("surefire");
  const fs::path directory = module.child_value("directory");
  const std::string_view working_directory = surefire.child_value("workingDirectory");
  TestSetup setup{
      .jvm_arguments = split_arguments(surefire.child_value("argLine")),
      .system_properties = system_properties(module, directory),
      .working_directory = working_directory.empty() ? directory : directory / working_directory,
      .enable_assertions = surefire.child("enableAssertions").text().as_bool(true),
      .skip = !surefire,
  };
  std::erase_if(setup.jvm_arguments, is_placeholder);
  std::erase_if(setup.jvm_arguments, is_jacoco_agent);
  read_selection(setup, surefire, directory);
  add_entries(setup.environment, surefire.child("environmentVariables"));
  for (const pugi::xml_node jar : module.children("launcher"))
    setup.launcher_class_path.emplace_back(jar.text().get());
  for (const pugi::xml_node other : module.children("otherRun"))
    setup.other_runs.emplace_back(other.text().get());
  read_forks(setup, module);
  setup.opens_java_lang = ::fnmatch("0.8.[3-8]", module.child("coverage").child_value("agent"), 0) == 0;
  return setup;
}

}  // namespace joulegate::project
