#include "generator/search/completion.hpp"

#include <algorithm>

namespace joulegate::generator {
namespace {

class Completion {
 public:
  Completion(Test& test, Builder& builder, Random& random)
      : test_(test), builder_(builder), catalog_(builder.catalog()), random_(random) {}

  // What stops a test is most likely the last answer that it got.
  bool add_stub(std::vector<UnstubbedCall> calls, bool is_stuck) {
    if (!is_stuck || random_.chance(0.3)) random_.shuffle(calls);
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
      const Stubs* stubs = stubs_for(*call, test_, catalog_);
      const Operation* stub = stubs != nullptr ? choose(*stubs, is_stuck) : nullptr;
      if (stub == nullptr) continue;
      builder_.focus_on(test_[call->statement]);
      Cursor cursor{test_, call->statement};
      const int mock = add_mock_of(*call, cursor, catalog_.operations());
      return mock != no_value && builder_.add_call(cursor, *stub, 0, mock) != no_value;
    }
    return false;
  }

  bool set_properties() {
    builder_.focus_on(test_.back());
    std::vector<int> objects;
    for (int i = 0; i + 1 < length(test_); ++i) {
      if (test_[i].is_call() && !test_[i].is_mock()) objects.push_back(i);
    }
    random_.shuffle(objects);
    return std::ranges::any_of(objects, [&](int object) {
      Cursor cursor{test_, object + 1};
      return builder_.set_properties(cursor, object, 1, 0.6);
    });
  }

 private:
  const Operation* choose(const Stubs& stubs, bool is_stuck) {
    if (!stubs.throwing.empty() && random_.chance(is_stuck ? 0.08 : 0.3)) return random_.pick(stubs.throwing);
    if (stubs.twice != nullptr && random_.chance(0.05)) return stubs.twice;
    return stubs.returning.empty() ? nullptr : random_.pick(stubs.returning);
  }

  Test& test_;
  Builder& builder_;
  Catalog& catalog_;
  Random& random_;
};

}  // namespace

const Stubs* stubs_for(const UnstubbedCall& call, const Test& test, Catalog& catalog) {
  const Operation* field = catalog.operations().field_at(-1 - call.mock);
  if (call.statement < 0 || call.statement >= length(test) ||
      (call.mock < 0 ? field == nullptr : call.mock >= call.statement))
    return nullptr;
  return &catalog.mocks().stubs(field != nullptr ? field->result : test[call.mock].type, call.method);
}

int add_mock_of(const UnstubbedCall& call, Cursor& cursor, const Operations& operations) {
  const Operation* field = operations.field_at(-1 - call.mock);
  return field != nullptr ? Builder::add_field(cursor, *field) : call.mock;
}

bool complete(Test& test, const Run& run, Runner& runner, Builder& builder, Random& random) {
  const bool lacks_property = run.is_mishap && builder.catalog().wiring().constructor != nullptr;
  const bool is_stuck = run.ending == Ending::Threw;
  if (test.empty() || (!run.has_unstubbed_calls && !lacks_property) ||
      !random.chance(run.is_mishap ? 0.9
                     : is_stuck    ? 0.5
                                   : 0.3))
    return false;
  Completion completion(test, builder, random);
  const bool is_changed =
      (lacks_property && random.chance(0.3) && completion.set_properties()) ||
      (run.has_unstubbed_calls && completion.add_stub(runner.unstubbed_calls(), is_stuck)) ||
      (lacks_property && completion.set_properties());
  drop_unused_values(test);
  return is_changed;
}

}  // namespace joulegate::generator
