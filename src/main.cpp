#include <cstdlib>
#include <string_view>
#include <vector>

#include "cli/run.hpp"
#include "generator/worker/worker_main.hpp"
#include "sandbox/sandbox.hpp"
#include "support/clean_up.hpp"
#include "support/environment.hpp"

int main(int count, char** arguments) {
  namespace generator = joulegate::generator;
  namespace sandbox = joulegate::sandbox;
  const std::string_view flag = count > 1 ? arguments[1] : "";
  if (flag == generator::worker_flag) return generator::worker_main();
  if (flag == sandbox::sandbox_flag) return sandbox::sandbox_main({arguments + 2, arguments + count});
  if (flag == joulegate::clean_up_flag && count == 3)
    return joulegate::clean_up_main(std::atoi(arguments[2]));
  joulegate::fix_time_zone();
  joulegate::hide_tokens_from_children();
  return joulegate::cli::run({arguments + 1, arguments + count});
}
