#include "compare/module_edits.hpp"

#include <algorithm>

#include "model/quarkus.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

std::string without_root(const std::string& text, const fs::path& root) {
  return root.empty() ? text : replace_all(text, root.native(), "");
}

// A folder's is the names in it.
std::optional<std::string> content_of(const fs::path& root, const fs::path& file) {
  std::error_code missing;
  if (fs::is_regular_file(root / file, missing)) return without_root(read_file(root / file), root);
  std::set<std::string> names;
  for (const fs::path& entry : fs::directory_iterator(root / file, missing)) names.insert(entry.filename());
  return missing ? std::nullopt : std::optional(join(names, "/"));
}

}  // namespace

bool ModuleEdits::differs(const fs::path& file) const {
  // What differs there is known already, and the stamps of a build are not among it.
  const bool is_built =
      std::ranges::any_of(class_folders, [&](const fs::path& folder) { return is_inside(file, folder); });
  if (is_built) return main.resources.contains(file) || tests.resources.contains(file);
  return !is_quarkus_model(file) && content_of(base_root, file) != content_of(head_root, file);
}

ModuleEdits EditFinder::find(const Module& base, const Module& head) {
  const auto touched = std::ranges::find(request_.touched, head.id, &TouchedModule::id);
  ModuleEdits edits{
      .main = between(base.classes, head.classes),
      .tests = between(base.test_classes, head.test_classes),
      .dependencies_differ = (touched != request_.touched.end() && touched->dependencies_changed) ||
                             base.sibling_outputs.size() != head.sibling_outputs.size(),
      .settings_differ = how_tests_run(base, *request_.base) != how_tests_run(head, request_.head),
      .base_root = request_.base->build_root,
      .head_root = request_.head.build_root};
  std::vector<fs::path> folders = {base.classes, base.test_classes, head.classes, head.test_classes};
  for (std::size_t index = 0; index < std::min(base.sibling_outputs.size(), head.sibling_outputs.size());
       ++index) {
    const fs::path& before = base.sibling_outputs[index];
    const fs::path& after = head.sibling_outputs[index];
    // A module's jar may hold other classes than its folder.
    edits.dependencies_differ |= fs::is_regular_file(before) || fs::is_regular_file(after);
    edits.main.add(between(before, after));
    folders.insert(folders.end(), {before, after});
  }
  for (const fs::path& folder : folders) {
    if (is_inside(folder, edits.head_root))
      edits.class_folders.push_back(folder.lexically_relative(edits.head_root));
  }
  std::vector<fs::path> on_base = base.sibling_outputs;
  on_base.insert(on_base.end(), {base.classes, base.test_classes});
  edits.kept_fields = change::kept_fields_by_method(on_base);
  std::set<std::string> reshaped = edits.main.reshaped;
  reshaped.insert(edits.tests.reshaped.begin(), edits.tests.reshaped.end());
  edits.users_of_reshaped = change::with_users(std::move(reshaped), folders);
  return edits;
}

const change::Edits& EditFinder::between(const fs::path& base, const fs::path& head) {
  const auto [entry, is_new] = known_.try_emplace({base, head});
  if (is_new)
    entry->second =
        change::edits_between({base, request_.base->build_root}, {head, request_.head.build_root});
  return entry->second;
}

}  // namespace joulegate::compare
