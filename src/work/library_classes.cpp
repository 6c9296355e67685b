#include "work/library_classes.hpp"

#include "support/checked_file.hpp"
#include "work/counters.hpp"

namespace joulegate::work {

LibraryClasses::LibraryClasses(fs::path file) : file_(std::move(file)) {
  const std::string saved = file_.empty() ? "" : read_checked(file_).value_or("");
  for (bytecode::ByteReader in(saved); in.remaining() > 0;) {
    const std::uint64_t hash = in.u8();
    by_hash_[hash] = in.take(in.u4());
  }
  saved_ = by_hash_.size();
}

const std::string& LibraryClasses::with_counters(std::string_view original) {
  static const std::string unchanged;
  if (original.find(counters_class) != std::string_view::npos) return unchanged;
  const auto [entry, is_new] = by_hash_.try_emplace(std::hash<std::string_view>{}(original));
  if (!is_new) return entry->second;
  try {
    std::vector<std::string> no_methods;
    return entry->second = work::with_counters(bytecode::read_class(original), Origin::Library, no_methods);
  } catch (const JobError&) {
    return unchanged;  // the JVM has the last word on a broken class
  }
}

void LibraryClasses::save() {
  // Some classes are generated anew in each run.
  if (file_.empty() || by_hash_.size() <= saved_ + saved_ / 5) return;
  bytecode::ByteWriter out;
  for (const auto& [hash, bytes] : by_hash_) {
    out.u8(hash);
    out.u4(bytes.size());
    out.append(bytes);
  }
  write_checked(file_, out.take());
  saved_ = by_hash_.size();
}

}  // namespace joulegate::work
