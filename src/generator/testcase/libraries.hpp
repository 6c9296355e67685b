// What the generator knows of the JDK's types and of common libraries. Names are internal ones.
#pragma once

#include <string_view>

namespace joulegate::generator {

// Whether a list with a space before and after each word has this one.
bool has_word(std::string_view words, std::string_view word);

bool is_jdk_name(std::string_view class_name);

// As far as their packages tell.
bool are_of_one_project(std::string_view class_name, std::string_view other);

// A logging library. What it takes from the environment or the clock only decides where messages go.
bool is_logging(std::string_view class_name);
// One outside the JDK.
bool mentions_logging(std::string_view class_bytes);

// A library whose initializers read system properties and the machine only to tune the library itself.
bool only_tunes_itself(std::string_view class_name);

// A library of counters and timers. Like logging, calls of it are not what a test is about.
bool is_telemetry(std::string_view class_name);

bool is_json_library(std::string_view class_name);
bool is_token_library(std::string_view class_name);

bool is_immutable_in_jdk(std::string_view class_name);

// A method of the JDK's collections, or of an array, that leaves its object as it is.
bool is_jdk_query(std::string_view method_name);

}  // namespace joulegate::generator
