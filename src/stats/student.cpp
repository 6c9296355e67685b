#include "stats/student.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace joulegate::stats {
namespace {

// P(|T| < sqrt(degrees) * tan(angle)). For whole degrees of freedom it is a finite series in the cosine.
double central_probability(double angle, int degrees) {
  const double cosine = std::cos(angle);
  const bool odd = degrees % 2 == 1;
  double sum = 0;
  double term = odd ? cosine : 1;
  for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

}  // namespace

double upper_tail(double t, int degrees_of_freedom) {
  if (degrees_of_freedom < 1) throw std::domain_error("upper_tail needs a degree of freedom");
  return (1 - central_probability(std::atan(t / std::sqrt(degrees_of_freedom)), degrees_of_freedom)) / 2;
}

double critical_t(double error_rate, int degrees_of_freedom) {
  if (error_rate <= 0 || error_rate >= 1 || degrees_of_freedom < 1)
    throw std::domain_error("critical_t needs an error rate between 0 and 1, and a degree of freedom");
  constexpr int halvings = 60;  // beyond the precision of a double
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (low + high) / 2;
    (central_probability(middle, degrees_of_freedom) < 1 - error_rate ? low : high) = middle;
  }
  return std::sqrt(degrees_of_freedom) * std::tan(low);
}

}  // namespace joulegate::stats
