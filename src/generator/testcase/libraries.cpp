#include "generator/testcase/libraries.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace joulegate::generator {
namespace {

constexpr std::array logging_libraries = std::to_array<std::string_view>(
    {"org/slf4j/", "ch/qos/logback/", "org/apache/log4j/", "org/apache/logging/",
     "org/apache/commons/logging/", "org/jboss/logging/", "org/jboss/logmanager/",
     "com/google/common/flogger/", "org/tinylog/", "io/netty/util/internal/logging/"});

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace

bool has_word(std::string_view words, std::string_view word) {
  if (word.empty() || word.front() == ' ') return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

bool is_jdk_name(std::string_view class_name) {
  return starts_with_any(class_name, {"java/", "javax/", "jdk/", "sun/", "["});
}

bool are_of_one_project(std::string_view class_name, std::string_view other) {
  const auto start = [](std::string_view name) {
    const bool is_of_many =
        starts_with_any(name, {"org/apache/", "org/eclipse/", "com/github/", "io/github/"});
    std::size_t end = 0;
    for (int depth = is_of_many ? 3 : 2; depth > 0; --depth) end = std::max(end, name.find('/', end) + 1);
    return name.substr(0, end);
  };
  return start(class_name) == start(other);
}

bool is_logging(std::string_view class_name) {
  return starts_with_any(class_name, {"java/util/logging/Logger", "java/lang/System$Logger"}) ||
         std::ranges::any_of(logging_libraries,
                             [&](std::string_view prefix) { return class_name.starts_with(prefix); });
}

bool mentions_logging(std::string_view class_bytes) {
  return std::ranges::any_of(logging_libraries, [&](std::string_view prefix) {
    return class_bytes.find(prefix) != std::string_view::npos;
  });
}

bool only_tunes_itself(std::string_view class_name) {
  return is_logging(class_name) || is_telemetry(class_name) ||
         starts_with_any(
             class_name,
             {"com/fasterxml/", "tools/jackson/", "com/google/gson/", "com/alibaba/fastjson",
              "com/google/common/", "com/google/protobuf/", "com/github/benmanes/caffeine/", "io/netty/",
              "io/reactivex/", "reactor/", "org/springframework/", "org/hibernate/", "org/joda/", "org/yaml/",
              "org/bouncycastle/", "kotlin/", "scala/", "groovy/", "org/codehaus/groovy/"});
}

bool is_telemetry(std::string_view class_name) {
  return starts_with_any(class_name,
                         {"io/micrometer/", "com/codahale/metrics/", "io/prometheus/", "io/opentelemetry/",
                          "com/netflix/spectator/", "org/eclipse/microprofile/metrics/"});
}

bool is_json_library(std::string_view class_name) {
  return starts_with_any(class_name, {"com/fasterxml/jackson/", "tools/jackson/", "com/google/gson/",
                                      "org/json/", "com/alibaba/fastjson", "jakarta/json/", "javax/json/"});
}

bool is_token_library(std::string_view class_name) {
  return starts_with_any(class_name, {"com/nimbusds/jwt/", "io/jsonwebtoken/", "com/auth0/jwt/"});
}

bool is_immutable_in_jdk(std::string_view class_name) {
  return class_name.starts_with("java/time/") || class_name.starts_with("java/math/") ||
         has_word(
             " java/lang/String java/lang/Boolean java/lang/Byte java/lang/Character java/lang/Short "
             "java/lang/Integer java/lang/Long java/lang/Float java/lang/Double java/lang/Class java/io/File "
             "java/nio/file/Path java/nio/charset/Charset java/net/URI java/util/Locale java/util/UUID "
             "java/util/Currency java/util/regex/Pattern java/util/concurrent/TimeUnit ",
             class_name);
}

bool is_jdk_query(std::string_view method_name) {
  return has_word(
      " get getOrDefault getProperty contains containsKey containsValue containsAll indexOf size isEmpty "
      "iterator stream forEach keySet values entrySet toArray clone equals hashCode toString ",
      method_name);
}

}  // namespace joulegate::generator
