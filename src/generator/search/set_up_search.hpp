// Finds the statements that build the class under test whole, as its application would.
#pragma once

#include "generator/search/builder.hpp"

namespace joulegate::generator {

// In statements. Nothing more is injected then, as the builder stops adding calls a little later.
inline constexpr int longest_set_up = 76;

struct FoundSetUp {
  Test statements;                   // none if the class needs no set-up, or none works
  std::vector<bool> is_field;        // by statement
  std::vector<const Type*> missing;  // dependencies of which no object could be made
  Test failure;                      // the last attempt, if none works
};

// The runner must have no fixture yet.
FoundSetUp find_set_up(Builder& builder, Runner& runner, Random& random);

// What undoes the set-up that the catalog's operations have.
Test tear_down_for(Catalog& catalog);

}  // namespace joulegate::generator
