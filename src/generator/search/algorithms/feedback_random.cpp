// Randoop's feedback-directed random generation (Pacheco and others, 2007). A test is earlier ones that ran
// normally, joined, and one more call on their objects. Coverage has no say.
#include <algorithm>
#include <unordered_set>

#include "generator/search/algorithms/algorithms.hpp"

namespace joulegate::generator {
namespace {

constexpr int longest_sequence = 70;
constexpr std::size_t most_kept = 100;  // of one type
constexpr std::size_t most_remembered = 1 << 20;
constexpr int most_discards = 200;  // in a row: a tiny class runs out of new tests
constexpr double null_chance = 0.05;

class FeedbackRandom : public Explorer {
 public:
  explicit FeedbackRandom(Arena& arena) : arena_(arena), catalog_(arena.builder.catalog()) {
    for (const Operation* target : catalog_.targets()) add_operation(target);
  }

  void advance() override {
    for (std::size_t done = 0, discards = 0; done < population_size && arena_.has_time();) {
      Test test = extend();
      if (seen_.size() == most_remembered) seen_.clear();
      if ((test.empty() || !seen_.insert(hash_of(test)).second) && ++discards < most_discards) continue;
      const int size = length(test);
      const Run* run = arena_.evaluate(test).run;
      if (run != nullptr && run->ending == Ending::Returned && size > 0 && discards < most_discards)
        keep(std::move(test), *run);
      discards = 0;
      ++done;
    }
  }

 private:
  struct Component {
    std::shared_ptr<const Test> sequence;
    int position = 0;  // of the object
  };
  struct Shelf {
    const Type* type;
    std::vector<Component> components;
  };

  void add_operation(const Operation* operation) {
    if (known_.insert(operation).second) operations_.push_back(operation);
  }

  // These are literals, or stand for any type.
  bool is_made_on_the_spot(const Type* type) {
    return type->is_primitive() || type->is_array() || type == catalog_.types().string() ||
           type->is("java/lang/Class") || catalog_.producers(type).empty() ||
           (!catalog_.substitutes(type).empty() && arena_.random.chance(0.5));
  }

  // Appends a sequence that ends with such an object. Without one, the ways to make it join the operations.
  int take_object(Test& test, const Type* type) {
    if (needed_.insert(type).second) {
      for (const Operation* producer : catalog_.producers(type)) add_operation(producer);
    }
    const Shelf* chosen = nullptr;
    for (int seen = 0; const Shelf& shelf : shelves_) {
      if (catalog_.types().is_assignable(shelf.type, type) && arena_.random.below(++seen) == 0)
        chosen = &shelf;
    }
    if (chosen == nullptr) return no_value;
    const Component& component = arena_.random.pick(chosen->components);
    const int offset = length(test);
    if (offset + length(*component.sequence) > longest_sequence) return no_value;
    for (Statement statement : *component.sequence) {
      for (std::uint8_t& input : statement.inputs()) input += offset;
      test.push_back(std::move(statement));
    }
    return offset + component.position;
  }

  // Empty if an input is missing.
  Test extend() {
    const Operation& operation =
        *arena_.random.pick(arena_.random.chance(0.5) ? catalog_.targets() : operations_);
    if (arena_.builder.is_banned(operation)) return {};
    Test test;
    Statement call{.kind = Statement::Kind::Call, .type = operation.result, .operation = &operation};
    for (const Type* type : operation.inputs) {
      const bool is_receiver = call.input_count == 0 && operation.has_receiver;
      Cursor end{test, length(test)};
      const bool is_null = !is_receiver && !type->is_primitive() && arena_.random.chance(null_chance);
      const int input = is_null                     ? end.add({.kind = Statement::Kind::Null, .type = type})
                        : is_made_on_the_spot(type) ? arena_.builder.provide(end, type, 1, !is_receiver)
                                                    : take_object(test, type);
      if (input == no_value || length(test) > longest_sequence) return {};
      call.add_input(input);
    }
    test.push_back(std::move(call));
    return test;
  }

  // The last call's result, and the objects that it may have changed.
  void keep(Test test, const Run& run) {
    const auto sequence = std::make_shared<const Test>(std::move(test));
    std::vector<int> positions(sequence->back().inputs().begin(), sequence->back().inputs().end());
    positions.push_back(length(*sequence) - 1);
    for (const int position : positions) {
      const Statement& value = (*sequence)[position];
      if (!value.is_call() || value.type->is_primitive() || value.type->is_void() ||
          run.outputs[position] == 0)
        continue;
      auto shelf = std::ranges::find(shelves_, value.type, &Shelf::type);
      if (shelf == shelves_.end()) shelf = shelves_.insert(shelf, {value.type});
      std::vector<Component>& kept = shelf->components;
      // A new one may replace any but the first half, or all would grow to the longest length.
      if (kept.size() < most_kept) kept.push_back({sequence, position});
      if (kept.size() == most_kept)
        kept[arena_.random.between(most_kept / 2, most_kept - 1)] = {sequence, position};
    }
  }

  Arena& arena_;
  Catalog& catalog_;
  OperationList operations_;
  std::unordered_set<const Operation*> known_;
  std::unordered_set<const Type*> needed_;
  std::vector<Shelf> shelves_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

std::unique_ptr<Explorer> make_feedback_random(Arena& arena) {
  return std::make_unique<FeedbackRandom>(arena);
}

}  // namespace joulegate::generator
