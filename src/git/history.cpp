#include "git/history.hpp"

#include "git/local.hpp"
#include "support/text.hpp"

namespace joulegate::git {

PastEdits past_edits(const Repository& repository, const std::vector<fs::path>& files) {
  if (files.empty()) return {};
  const std::string log =
      ask(repository.root(), "read the history",
          {.arguments = {"--literal-pathspecs", "-c", "log.follow=false", "log", "-m", "-z", "--raw",
                         "--no-abbrev", "--no-renames", "--no-show-signature", "--no-color", "--full-history",
                         "--diff-filter=MD", "--format=%H", "--stdin"},
           .input = "HEAD\n--\n" + join(files, "\n") + "\n"});

  // A commit, then for each file ":MODE MODE BLOB BLOB STATUS" and its path.
  PastEdits edits;
  std::string commit;
  const std::vector<std::string> fields = split(log, '\0');
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const std::vector<std::string> words = split(trim(fields[at]), ' ');
    if (words.size() == 1) commit = words[0];
    if (words.size() == 5 && at + 1 < fields.size())
      edits[fields[++at]].push_back({commit, words[2], words[4] == "D" ? "" : words[3]});
  }
  return edits;
}

}  // namespace joulegate::git
