// The state folder's caches for counting, held for one job.
#pragma once

#include "model/measurement.hpp"
#include "project/build.hpp"
#include "support/owned_folder.hpp"

namespace joulegate::pipeline {

class CountingFolders {
 public:
  // `base_key` is that of the base's build.
  CountingFolders(const project::BuildRequest& build, const std::string& base_key,
                  const MeasureRequest& request);

  CountingCaches paths() const { return {counted_jdk_.path(), base_runs_.path()}; }

 private:
  CountingFolders(const fs::path& parent, const std::string& tools, const std::string& base);

  OwnedFolder counted_jdk_;
  OwnedFolder base_runs_;
};

// Writes the JDK with counters ahead of its first use, unless it is there. That use reports any fault.
void prepare_counted_jdk(const project::BuildRequest& build);

}  // namespace joulegate::pipeline
