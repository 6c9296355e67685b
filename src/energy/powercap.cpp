#include "energy/powercap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace joulegate::energy {
namespace {

// Folders by their zone's id, such as "intel-rapl:0:1". The class folder lists all zones side by side, and
// the device tree nests them. Links loop in both, so this descends only into longer ids.
void list_zones(const fs::path& folder, const std::string& prefix, std::map<std::string, fs::path>& zones) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string id = entry.path().filename();
    if (!id.starts_with(prefix)) continue;
    if (id.find(':') != std::string::npos) zones.emplace(id, entry.path());
    list_zones(entry.path(), id + ":", zones);
  }
}

Layout choose_zones(const std::map<std::string, fs::path>& folders, bool one_die_per_socket) {
  Layout layout;
  std::set<std::string> counted;
  std::map<std::string, std::string> packages;  // names by id
  std::vector<fs::path> platforms;
  // The MMIO interface shows the same packages again, so it only fills gaps.
  for (const std::string_view interface : {"intel-rapl:", "intel-rapl-mmio:"}) {
    for (const auto& [id, folder] : folders) {
      if (!id.starts_with(interface)) continue;
      const std::string name = read_attribute(folder / "name");
      if (name.starts_with("psys")) platforms.push_back(folder);
      if (name.starts_with("package-")) {
        const std::string socket = name.substr(0, name.find("-die-"));
        if (counted.contains(name) || (one_die_per_socket && counted.contains(socket))) continue;
        counted.insert({name, socket});
        packages[id] = name;
        layout.required.push_back(std::make_unique<Zone>(folder, name));
      }
      const auto package = packages.find(id.substr(0, id.rfind(':')));
      if (name == "dram" && package != packages.end()) {
        layout.memory.push_back(std::make_unique<Zone>(folder, package->second + "/dram"));
      }
    }
  }
  if (layout.required.empty() && !platforms.empty())
    layout.required.push_back(std::make_unique<Zone>(platforms.front(), "psys"));
  return layout;
}

}  // namespace

Zone::Zone(fs::path folder, std::string name)
    : Counter(std::move(name)),
      folder_(std::move(folder)),
      last_(read_number(folder_ / "energy_uj")),
      range_(read_number(folder_ / "max_energy_range_uj")) {}

bool Zone::update() {
  const std::uint64_t now = read_number(folder_ / "energy_uj");
  if (now == last_) return false;
  total_ += now > last_ ? now - last_ : std::max(range_, last_) - last_ + now;
  last_ = now;
  return true;
}

Counters open_zones(const fs::path& root, bool dies_share_a_counter) {
  std::map<std::string, fs::path> folders;
  list_zones(root, "intel-rapl", folders);
  Layout layout = choose_zones(folders, dies_share_a_counter);
  if (layout.required.empty()) {
    throw CounterError(fmt::format("{} has no RAPL zones, as on most virtual machines", root.string()));
  }
  return working_counters(std::move(layout));
}

}  // namespace joulegate::energy
