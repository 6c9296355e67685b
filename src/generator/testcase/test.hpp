// A test as a list of statements, each of which makes at most one value.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "generator/testcase/types.hpp"

namespace joulegate::generator {

inline constexpr std::size_t max_inputs = 22;
inline constexpr int max_statements = 120;

// An abstract method that a stand-in implements.
struct StandInMethod {
  const bytecode::ClassFile* owner = nullptr;
  const bytecode::Member* member = nullptr;
  std::vector<std::string> descriptors;  // more than one where it overrides a generic method
  std::vector<const Type*> parameters;
  const Type* result = nullptr;
  int answer = -1;  // which input it returns; -1: nothing, zero or null
};

// Something that a test can call, with all type variables filled in.
struct Operation {
  enum class Kind : std::uint8_t {
    Constructor,
    Method,
    StaticMethod,
    GetField,
    GetStatic,
    SetField,
    StandIn
  };

  Kind kind = Kind::Method;
  const Type* through = nullptr;               // the class that source code names, or the receiver's
  const bytecode::ClassFile* owner = nullptr;  // the class that declares the member
  const bytecode::Member* member = nullptr;    // for a stand-in, the constructor that it calls
  std::vector<const Type*> inputs;             // the receiver, or an inner class's outer object, first
  std::vector<const Type*> declared;           // the inputs as the descriptor has them
  const Type* result = nullptr;
  const Type* declared_result = nullptr;
  bool has_receiver = false;
  std::vector<StandInMethod> stand_in_methods;
  std::string key;  // the same in every process
  int id = 0;       // dense

  // Then its argument is the file's name in JUnit's temporary folder.
  bool makes_file() const { return kind == Kind::Constructor && through->is("java/io/File"); }
  // Generics promise a type that the JVM does not.
  bool needs_cast() const { return result->erased != declared_result; }
};

// The characters of a string, or the elements of a primitive array, in the form of Statement::bits.
using Items = std::vector<std::int64_t>;

struct Statement {
  enum class Kind : std::uint8_t { Null, Number, Text, NumberArray, ClassLiteral, Array, Call };

  Kind kind = Kind::Null;
  std::uint8_t input_count = 0;
  std::array<std::uint8_t, max_inputs> input_slots{};
  const Type* type = nullptr;  // of the value; void if there is none
  const Operation* operation = nullptr;
  const Type* literal = nullptr;  // the class that a class literal names
  std::int64_t bits = 0;          // a whole number, or the bits of a double (for a float too)
  std::shared_ptr<const Items> items;

  // The positions of earlier statements.
  std::span<std::uint8_t> inputs() { return {input_slots.data(), input_count}; }
  std::span<const std::uint8_t> inputs() const { return {input_slots.data(), input_count}; }
  void add_input(int position) { input_slots[input_count++] = static_cast<std::uint8_t>(position); }
  // The type that input `index` must have.
  const Type* input_type(int index) const {
    return kind == Kind::Array ? type->element() : operation->inputs[index];
  }
  bool is_literal() const { return kind == Kind::Number || kind == Kind::Text || kind == Kind::NumberArray; }
  // Writing it twice gives the same value.
  bool is_constant() const { return kind != Kind::NumberArray && kind != Kind::Array && kind != Kind::Call; }
  bool is_call() const { return kind == Kind::Call; }
};

using Test = std::vector<Statement>;

inline int length(const Test& test) { return static_cast<int>(test.size()); }
inline bool is_floating(char sort) { return sort == 'F' || sort == 'D'; }

// Inserts `statement`, whose inputs lie before `position`.
void insert_statement(Test& test, int position, Statement statement);
// Keeps the marked statements. No kept statement may use one that goes.
Test keep_statements(const Test& test, const std::vector<bool>& kept);
// Without the statement at `position` and all that depend on it.
Test without_statement(const Test& test, int position);
// Drops values that nothing uses. Calls stay.
void drop_unused_values(Test& test);
// The statement at `position`, what it needs, and the calls before it that may have changed those objects.
Test slice_for(const Test& test, int position);
// A shorter test is better, and among equally long ones, that with less data.
int weight_of(const Test& test);
std::uint64_t hash_of(const Test& test);

}  // namespace joulegate::generator
