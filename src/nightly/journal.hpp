// What earlier nights, and the killed part of this one, came to. A lost or damaged entry only costs a search.
#pragma once

#include "model/generation.hpp"
#include "model/night.hpp"

namespace joulegate::nightly {

// The last search of one class.
struct Record {
  std::string fingerprint;  // of its bytecode
  std::uint64_t basis = 0;  // of the committed suite, and of the settings that shape a new one
  std::uint64_t plan = 0;   // of the whole call
  int night = 0;
  Budget budget;                           // of the whole call
  double share = 0;                        // that it could expect of it
  int open = 0;                            // lines and branches, afterwards
  ClassResult result;                      // its source is on offer
  std::vector<std::string> known_tests;    // the names in the committed suite
  std::vector<std::string> deleted_tests;  // as in TargetClass; git never saw these

  bool has_offer() const { return !result.source.empty() || result.removes_suite; }
};

struct Bookmark {
  int night = 0;           // how many were finished
  std::uint64_t plan = 0;  // of the one that was not; else 0
  double spent = 0;        // by that one, in its budget's unit
};

using JournalPages = std::map<std::string, std::string>;  // by file

// Different classes may be written from several threads, or by several shards.
class Journal {
 public:
  Journal(fs::path folder, Shard shard) : folder_(std::move(folder)), shard_(shard) {}

  std::optional<Record> find(const ModuleClass& target) const;
  void keep(const ModuleClass& target, const Record& record) const;

  Bookmark bookmark() const;
  void keep(const Bookmark& bookmark) const;

  // The bookmark and the records of these classes, for a journal on another machine: a class may be in
  // another shard tomorrow.
  JournalPages copy_pages(const std::vector<ModuleClass>& targets) const;
  // Passes over a page whose name is none of a journal's.
  static void add_pages(const JournalPages& pages, const fs::path& folder);

 private:
  fs::path bookmark_file() const;
  fs::path file_of(const ModuleClass& target) const;

  fs::path folder_;
  Shard shard_;
};

}  // namespace joulegate::nightly
