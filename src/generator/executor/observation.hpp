// The values that a test could assert.
#pragma once

#include "generator/executor/run.hpp"

namespace joulegate::generator {

// A statement's value, or what a chain of observers gets from it.
struct Check {
  static constexpr int no_subject = -1;

  int subject = 0;  // a statement; none if the path starts with a field of the fixture
  std::vector<const Operation*> path;
  bool is_at_end = false;  // else it is made right after its subject's statement

  bool operator==(const Check&) const = default;
  // The Calls or Argument in its path; else null.
  const Operation* interaction() const;
  // The value of a stub is the calls that it answered.
  bool is_of_stub(const Test& test) const {
    return subject != no_subject && test[subject].is(Operation::Kind::Stub);
  }
  const Type* type_in(const Test& test) const {
    return path.empty() ? test[subject].type : path.back()->result;
  }
};

struct Value {
  // The letters are those of Describe.java.
  enum class Kind : char {
    Unknown = '?',
    Null = 'N',
    Number = 'P',
    Boxed = 'B',
    Text = 'T',
    Parsed = 'V',  // an object of `class_name` that its text makes again
    Constant = 'E',
    Class = 'C',
    Numbers = 'A',
    ManyNumbers = 'M',  // their count and hash
    ManyObjects = 'L',  // an array, by its length
    Receiver = 'S',     // the object that the method was called on
    Same = 'I',         // the value of the statement at items[0], or of the fixture's field `constant`
    Object = 'O',       // of `class_name`, if that is known
    // These have parts.
    Array = 'D',
    List = 'Q',
    Set = 'U',
    Map = 'W',  // keys and values in turn
    Optional = 'Y',
    Calls = 'K',  // an Array of arguments for each
  };

  Kind kind = Kind::Unknown;
  char sort = 0;
  Items items;
  std::string class_name;
  std::string constant;
  std::vector<Value> parts;

  bool operator==(const Value&) const = default;
  bool operator<(const Value& other) const;
  // Whether all of it is known, so that it can be compared with something written.
  bool is_definite() const;
};

// Puts the parts of a set or a map into one order.
void sort_parts(Value& value);
// From the records of Describe.java.
Value read_value(const std::string& records);
// What two looks at a value have in common.
Value common_part(const Value& one, const Value& other);

struct Observation {
  Ending ending = Ending::Returned;
  int executed = 0;
  int cost = 0;
  std::string exception;  // a class name
  std::u16string message;
  std::vector<Value> values;  // by check
  std::vector<Touch> touches;
  bool was_stopped = false;  // by a guard, in the test or in an observer
  bool is_mishap = false;
  int clock_looks = 0;
  bool drew_random = false;

  bool ends_like(const Observation& other) const {
    return ending == other.ending && executed == other.executed && exception == other.exception;
  }
};

}  // namespace joulegate::generator
