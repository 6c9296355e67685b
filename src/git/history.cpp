#include "git/history.hpp"

#include "git/program.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::git {

PastEdits past_edits(const Repository& repository, const std::string& suffix) {
  const TempDir scratch;
  const fs::path log = scratch.path() / "log";
  const ProcessResult result =
      Program({.timeout = std::chrono::minutes(10)})
          .run(repository.root(), {"log", "-m", "-z", "--raw", "--no-abbrev", "--no-renames",
                                   "--no-show-signature", "--no-color", "--full-history", "--diff-filter=MD",
                                   "--format=%H", "--output=" + log.string(), "HEAD", "--", "*" + suffix});
  if (!result.succeeded()) throw JobError("cannot read the history: " + complaint_in(result));

  // A commit, then for each file ":MODE MODE BLOB BLOB STATUS" and its path.
  PastEdits edits;
  std::string commit;
  const std::vector<std::string> fields = split(read_file(log), '\0');
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const std::vector<std::string> words = split(trim(fields[at]), ' ');
    if (words.size() == 1) commit = words[0];
    if (words.size() == 5 && at + 1 < fields.size())
      edits[fields[++at]].push_back({commit, words[2], words[4] == "D" ? "" : words[3]});
  }
  return edits;
}

}  // namespace joulegate::git
