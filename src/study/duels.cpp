#include "study/duels.hpp"

#include "stats/false_discovery.hpp"
#include "stats/ranks.hpp"

namespace joulegate::study {
namespace {

struct Samples {
  std::vector<double> coverage;
  std::vector<double> joules;
};

Effect effect_of(const std::vector<double>& one, const std::vector<double>& other) {
  return {stats::rank_sum_p_value(one, other), stats::a12(one, other)};
}

void adjust(std::vector<Duel>& duels, Effect Duel::* measure) {
  std::vector<double> p_values;
  p_values.reserve(duels.size());
  for (const Duel& duel : duels) p_values.push_back((duel.*measure).p_value);
  p_values = stats::benjamini_hochberg(p_values);
  for (std::size_t i = 0; i < duels.size(); ++i) (duels[i].*measure).p_value = p_values[i];
}

}  // namespace

std::vector<Duel> hold_duels(const std::vector<Trial>& trials) {
  std::map<std::string, std::map<Algorithm, Samples>> by_class;
  for (const Trial& trial : trials) {
    Samples& samples = by_class[trial.class_name][trial.algorithm];
    samples.coverage.push_back(trial.coverage());
    samples.joules.push_back(trial.joules);
  }
  std::vector<Duel> duels;
  for (const auto& [name, algorithms] : by_class) {
    for (auto one = algorithms.begin(); one != algorithms.end(); ++one) {
      for (auto other = std::next(one); other != algorithms.end(); ++other) {
        duels.push_back({name, one->first, other->first,
                         effect_of(one->second.coverage, other->second.coverage),
                         effect_of(one->second.joules, other->second.joules)});
      }
    }
  }
  adjust(duels, &Duel::coverage);
  adjust(duels, &Duel::energy);
  return duels;
}

}  // namespace joulegate::study
