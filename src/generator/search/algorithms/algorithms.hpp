// Makes each algorithm. Each is one file of this folder.
#pragma once

#include "generator/search/arena.hpp"

namespace joulegate::generator {

std::unique_ptr<Explorer> make_focused(Arena& arena);
std::unique_ptr<Explorer> make_dynamosa(Arena& arena);
std::unique_ptr<Explorer> make_random_search(Arena& arena);
std::unique_ptr<Explorer> make_feedback_random(Arena& arena);

}  // namespace joulegate::generator
