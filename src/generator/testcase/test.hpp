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

struct Fixture;

// How a stub answers.
enum class Reply : std::uint8_t { Return, ReturnTwo, Throw, FirstArgument };

// Something that a test can call, with all type variables filled in.
struct Operation {
  enum class Kind : std::uint8_t {
    Constructor,
    Method,
    StaticMethod,
    GetField,
    GetStatic,
    SetField,
    StandIn,
    Mock,            // makes an object of `through` that records its calls
    Stub,            // makes a mock's `method` answer with the other inputs
    Calls,           // the calls that a mock's `method` got
    Argument,        // argument `index` of the only call that a mock's `method` got
    Element,         // of a list at `index`, or of a map or a folder at `name`
    Fixture,         // the field `name` of the suite, which statement `index` of its fixture makes
    DirectExecutor,  // runs a task in the thread that hands it over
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
  bool repeats_fixture = false;  // it makes a second object of a class that the set-up makes
  std::vector<StandInMethod> stand_in_methods;
  const Operation* method = nullptr;
  const Fixture* fixture = nullptr;
  Reply reply = Reply::Return;
  int index = 0;
  std::string name;  // for a mock's method, the start of its name and parameters, by which Mock.java knows it
  std::string key;   // the same in every process
  int id = 0;        // dense

  // Whether `member` is what it uses.
  bool uses_member() const { return kind < Kind::StandIn; }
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
  bool is(Operation::Kind wanted) const { return is_call() && operation->kind == wanted; }
  // It makes a mock, or names one of the fixture's.
  bool is_mock() const;
};

using Test = std::vector<Statement>;

// What a suite does before and after each of its tests.
struct Fixture {
  Test set_up;
  std::vector<std::string> fields;  // by statement of `set_up`; empty where its value is not kept
  Test tear_down;
};

inline int length(const Test& test) { return static_cast<int>(test.size()); }
inline bool is_floating(char sort) { return sort == 'F' || sort == 'D'; }

Statement text_statement(const Type* string, Items letters);
Statement text_statement(const Type* string, std::string_view ascii);

bool uses_fixture(const Test& test);

// The call that a test is about: its last, unless that only runs the stream that an earlier one gave.
int tested_position(const Test& test);

// Inserts `statement`, whose inputs lie before `position`.
void insert_statement(Test& test, int position, Statement statement);
// Keeps the marked statements. No kept statement may use one that goes.
Test keep_statements(const Test& test, const std::vector<bool>& kept);
// Without the statement at `position` and all that depend on it.
Test without_statement(const Test& test, int position);
// Drops values, empty containers, mocks and fields of the fixture that nothing uses. Other calls stay.
void drop_unused_values(Test& test);
// The statement at `position`, what it needs, and the calls before it that may have changed those objects.
Test slice_for(const Test& test, int position);
// The same test without a need for its fixture, whose statements it starts with.
Test with_set_up_inlined(const Test& test, const Fixture& fixture);
// A whole number, or a text with half a character, that nobody would choose for an example.
bool is_extreme(const Statement& statement);
// 1 or 1000 if the number looks like a time of our age, in seconds or milliseconds; else 0.
int units_per_second(const Statement& number);
// A shorter test is better, and among equally long ones, that with less data.
int weight_of(const Test& test);
std::uint64_t hash_of(const Test& test);

}  // namespace joulegate::generator
