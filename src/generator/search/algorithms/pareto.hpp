// Orders points with several objectives, as NSGA-II (Deb and others, 2002) and DynaMOSA do. Less is better.
#pragma once

#include <cstddef>
#include <vector>

namespace joulegate::generator {

using Objectives = std::vector<float>;

// Indexes of the best `count`: front by front, and within a front by falling crowding distance.
std::vector<std::size_t> best_by_fronts(const std::vector<Objectives>& points, std::size_t count);

// DynaMOSA's order. For each objective, the point that is best at it comes ahead of all fronts, and of equals
// the shortest.
std::vector<std::size_t> best_by_preference(const std::vector<Objectives>& points,
                                            const std::vector<int>& lengths, std::size_t count);

}  // namespace joulegate::generator
