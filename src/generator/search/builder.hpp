// Adds calls to a test, with all the values that they need. It learns which ways to make an object work.
#pragma once

#include <set>

#include "generator/search/values.hpp"
#include "generator/testcase/catalog.hpp"

namespace joulegate::generator {

// Where the next statement goes.
struct Cursor {
  Test& test;
  int position = 0;

  int add(Statement statement) {
    insert_statement(test, position, std::move(statement));
    return position++;
  }
};

inline constexpr int no_value = -1;

// Adds a call with these inputs. Returns no_value if the operation or an input is missing.
int add_plain_call(Cursor& cursor, const Operation* operation, const std::vector<int>& inputs = {});

class Builder {
 public:
  // `banned` holds the stable hashes of the keys of operations that crashed an earlier worker.
  Builder(Catalog& catalog, Values& values, Random& random, std::set<std::uint64_t> banned);

  Catalog& catalog() { return catalog_; }

  // These return the value's position, or no_value. The test stays well-formed either way.
  int add_call(Cursor& cursor, const Operation& operation, int depth = 0, int receiver = no_value);
  // An earlier value of the type, or a new one.
  int provide(Cursor& cursor, const Type* type, int depth, bool may_be_null);
  int create(Cursor& cursor, const Type* type, int depth);
  // A call of the class under test, or one that changes an earlier object.
  void add_random_call(Cursor& cursor);
  // Sets each property that the code in focus reads and the test has not set, with that chance. Returns
  // whether it set any.
  bool set_properties(Cursor& cursor, int object, int depth, double chance);
  // An earlier use of the fixture's field, or a new one.
  static int add_field(Cursor& cursor, const Operation& field);
  // From now on, objects get what this call reads of them.
  void focus_on(const Statement& call);

  const Operation* pick(const OperationList& operations, int depth = 0);
  // It hung, or crashed a worker.
  bool is_banned(const Operation& operation) { return record(operation).is_banned; }

  void learn(const Test& test, const Run& run);
  // Keeps the objects of a test that found something new, to be used again.
  void collect_objects(const Test& test, const Run& run);

 private:
  struct Record {
    float attempts = 0;
    float successes = 0;
    int timeouts = 0;
    bool is_checked = false;
    bool is_banned = false;
    std::vector<std::string> typical_roles;  // by input; empty where no text is typical of it
  };
  struct Shelf {
    const Type* type;
    std::vector<Test> slices;  // each ends in the object or in a call on it
    std::vector<int> positions;
  };

  Record& record(const Operation& operation);
  int reuse(const Cursor& cursor, const Type* type);
  int take_from_fixture(Cursor& cursor, const Type* type);
  int add_example(Cursor& cursor, const Operation& operation, int input);
  int take_from_shelf(Cursor& cursor, const Type* type);
  void shelve(const Test& test, int position, int last_use);
  int create_array(Cursor& cursor, const Type* type, int depth);
  int create_object(Cursor& cursor, const Type* type, int depth);
  // These two are in files_and_members.cpp.
  int create_file(Cursor& cursor, const Type* type);
  int create_member(Cursor& cursor, const Type* type);
  void set_up(Cursor& cursor, int object, int depth);
  Statement class_literal(const Type* type, const Type* named);

  Catalog& catalog_;
  Types& types_;
  Values& values_;
  Random& random_;
  const Usage* usage_;
  std::set<std::uint64_t> banned_;
  std::vector<Record> records_;  // by operation
  std::vector<Shelf> shelves_;
};

}  // namespace joulegate::generator
