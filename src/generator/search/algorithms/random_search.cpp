// Random search: every test is made anew, and no result has a say in which comes next.
#include "generator/search/algorithms/algorithms.hpp"

namespace joulegate::generator {
namespace {

class RandomSearch : public Explorer {
 public:
  explicit RandomSearch(Arena& arena) : arena_(arena) {}

  void advance() override {
    for (std::size_t i = 0; i < population_size && arena_.has_time(); ++i) {
      Test test = arena_.variation.random_test();
      arena_.evaluate(test);
    }
  }

 private:
  Arena& arena_;
};

}  // namespace

std::unique_ptr<Explorer> make_random_search(Arena& arena) { return std::make_unique<RandomSearch>(arena); }

}  // namespace joulegate::generator
