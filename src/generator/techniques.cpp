#include "generator/techniques.hpp"

#include "support/error.hpp"

namespace joulegate::generator {
namespace {

bool& technique(Techniques& techniques, const std::string& name) {
  if (name == "bbc") return techniques.block_coverage;
  if (name == "fuzzing") return techniques.fuzzing;
  if (name == "seeding") return techniques.seeding;
  if (name == "stand-ins") return techniques.stand_ins;
  if (name == "object-pool") return techniques.object_pool;
  if (name == "early-stop") return techniques.early_stop;
  throw UsageError("there is no technique '" + name +
                   "'. Use bbc, fuzzing, seeding, stand-ins, object-pool or early-stop.");
}

}  // namespace

Techniques techniques_of(const Strategy& strategy) {
  Techniques techniques;
  if (strategy.algorithm != Algorithm::Auto)
    techniques = {.block_coverage = false, .fuzzing = false, .object_pool = false, .early_stop = false};
  for (const std::string& name : strategy.with) technique(techniques, name) = true;
  for (const std::string& name : strategy.without) technique(techniques, name) = false;
  return techniques;
}

}  // namespace joulegate::generator
