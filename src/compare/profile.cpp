#include "compare/profile.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "bytecode/class_file.hpp"
#include "compare/evidence.hpp"
#include "compare/metered_jvm.hpp"
#include "compare/source_files.hpp"
#include "compare/work_counts.hpp"

namespace joulegate::compare {
namespace {

constexpr std::size_t most_methods = 10;
constexpr std::size_t most_stacks = 200, deepest_stack = 24;

using Frames = std::vector<std::string>;

// `method` is as method_name() gives it.
std::string renamed(const std::string& method, const Renames& renames) {
  if (renames.empty()) return method;
  const std::string owner = bytecode::slashed(class_of_method(method));
  const std::string name = method.substr(owner.size() + 1);
  const auto member = std::ranges::find_if(
      renames.members, [&](const MemberRename& each) { return each.owner == owner && each.name == name; });
  return bytecode::dotted(renames.class_name(owner)) + "." +
         (member != renames.members.end() ? member->new_name : name);
}

// The stack samples of one side, in CPU time for one run.
class Profile {
 public:
  Profile(const Project& project, const std::set<std::string>& changed, Renames to_head = {})
      : classes_(project), changed_(changed), to_head_(std::move(to_head)) {}

  void add(const StackSamples& samples) {
    for (const jvm::Record& stack : samples.stacks) charge(stack, samples.runs);
  }

  bool is_empty() const { return total_ <= 0; }

  // Calls visit(method, share of all samples, the line with the most).
  void each(const auto& visit) const {
    for (const auto& [method, by_line] : times_) {
      double time = 0;
      for (const auto& [line, of_line] : by_line) time += of_line;
      visit(method, time / total_, std::ranges::max_element(by_line, {}, &Lines::value_type::second)->first);
    }
  }

  // Calls visit(frames, share of all samples).
  void each_stack(const auto& visit) const {
    for (const auto& [frames, time] : stacks_) visit(frames, time / total_);
  }

 private:
  using Lines = std::map<int, double>;

  std::string name_on_head(const std::string& owner, const std::string& method) const {
    return renamed(method_name(owner, method), to_head_);
  }

  Frames frames_in_project(const std::vector<std::string>& fields) {
    Frames frames;
    for (std::size_t count = (fields.size() - 1) / 3; count > 0 && frames.size() < deepest_stack; --count) {
      const std::string& owner = fields[3 * count - 2];
      if (frames.empty() && !classes_.has_class(owner)) continue;
      // A lambda's class has an address in its name, which differs between the sides.
      if (owner.find("$$Lambda") == std::string::npos)
        frames.push_back(name_on_head(owner, fields[3 * count - 1]));
    }
    return frames;
  }

  // The change of such a class is told under the method that makes it.
  bool is_anonymous_in_changed_class(const std::string& name) const {
    const std::size_t mark = name.rfind('$');
    if (mark == std::string::npos || name.find_first_not_of("0123456789", mark + 1) != std::string::npos)
      return false;
    const auto first = changed_.lower_bound(name.substr(0, mark) + ".");
    return first != changed_.end() && class_of_method(*first) == name.substr(0, mark);
  }

  void charge(const jvm::Record& stack, int runs) {
    const std::vector<std::string>& fields = stack.fields;
    const double time = std::max(static_cast<double>(stack.number(0)) / runs, 0.0);
    total_ += time;
    stacks_[frames_in_project(fields)] += time;
    std::size_t payer = 0;
    for (std::size_t frame = 1; frame + 2 < fields.size(); frame += 3) {
      const bool is_changed = changed_.contains(name_on_head(fields[frame], fields[frame + 1])) ||
                              is_anonymous_in_changed_class(fields[frame]);
      if (is_changed || (payer == 0 && classes_.has_class(fields[frame]))) payer = frame;
      if (is_changed) break;
    }
    if (payer == 0) return;
    const int line = stack.small_number(payer + 2);
    times_[name_on_head(fields[payer], fields[payer + 1])][std::max(line, 0)] += time;
  }

  SourceFiles classes_;
  const std::set<std::string>& changed_;
  Renames to_head_;
  std::map<std::string, Lines> times_;  // by method
  std::map<Frames, double> stacks_;
  double total_ = 0;
};

StackSamples sample_in_new_jvm(RunContext& context, Workload workload, const Subject& side,
                               bool is_first_run) {
  MeteredJvm metered(context, workload, side);
  if (!metered.warm_up() || !(is_first_run || (metered.first_run() && metered.repeat(1)))) return {};
  StackSamples samples = is_first_run ? metered.sample_first_run() : metered.sample_warm_runs();
  metered.jvm().finish();
  return samples;
}

void add_work(const std::map<std::string, Work>& counts, std::optional<Work> MethodCost::* side,
              const Renames& to_head, std::map<std::string, MethodCost>& costs) {
  for (const auto& [name, work] : counts) {
    const std::string method = renamed(name, to_head);
    const Work before = (costs[method].*side).value_or(Work{});
    costs[method].*side = {before.bytecodes + work.bytecodes, before.allocated_bytes + work.allocated_bytes};
  }
}

std::vector<StackCost> costliest_stacks(const Profile& base, const Profile& head,
                                        const EnergyChange& change) {
  if (base.is_empty() || head.is_empty()) return {};
  std::map<Frames, StackCost> costs;
  base.each_stack(
      [&](const Frames& frames, double share) { costs[frames].base_joules = share * change.base_joules; });
  head.each_stack([&](const Frames& frames, double share) {
    costs[frames].head_joules = share * change.base_joules * change.ratio;
  });
  std::vector<StackCost> stacks;
  stacks.reserve(costs.size());
  for (const auto& [frames, cost] : costs) stacks.push_back({frames, cost.base_joules, cost.head_joules});
  std::ranges::stable_sort(stacks, std::greater{},
                           [](const StackCost& each) { return each.base_joules + each.head_joules; });
  stacks.resize(std::min(stacks.size(), most_stacks));
  return stacks;
}

std::set<std::string> changed_methods_in(const MeasureRequest& request) {
  std::set<std::string> changed;
  for (const TouchedModule& module : request.touched) {
    for (const MethodChange& method : module.methods)
      changed.insert(method_name(method.class_name, method.name));
  }
  return changed;
}

Causes sorted_causes(const MeasureRequest& request, const Profile& base, const Profile& head,
                     const EnergyChange& change, std::map<std::string, MethodCost> costs) {
  if (!base.is_empty() && !head.is_empty()) {
    base.each([&](const std::string& method, double share, int) {
      costs[method].base_joules = share * change.base_joules;
    });
    head.each([&](const std::string& method, double share, int line) {
      costs[method].head_joules = share * change.base_joules * change.ratio;
      costs[method].line = line;
    });
  }

  SourceFiles sources(request.head);
  std::vector<MethodCost> causes;
  for (auto& [method, cost] : costs) {
    cost.name = method;
    cost.file = sources.file_of(method);
    const Work before = cost.base_work.value_or(Work{});
    const Work after = cost.head_work.value_or(Work{});
    if (cost.base_work || cost.head_work) std::tie(cost.base_work, cost.head_work) = std::pair(before, after);
    if (cost.delta_joules() != 0 || before.bytecodes != after.bytecodes) causes.push_back(cost);
  }
  std::ranges::stable_sort(causes, std::greater{}, &MethodCost::delta_joules);
  causes.resize(std::min(causes.size(), most_methods));
  return {causes, costliest_stacks(base, head, change)};
}

}  // namespace

Causes find_causes(RunContext& context, const MeasureRequest& request, const std::vector<Workload>& workloads,
                   const EnergyChange& change) {
  const std::set<std::string> changed = changed_methods_in(request);
  Profile base(*request.base, changed, request.renames);
  Profile head(request.head, changed);
  // Counting slows some code down a hundredfold, and only explains. So it gets ten times the run, plus 5 s.
  const double run_seconds = change.base_joules * change.ratio / context.meter.joules_per_cpu_second();
  const auto patience =
      std::min(context.longest_test(), std::chrono::milliseconds(std::lround(1000 * (5 + 10 * run_seconds))));
  std::map<std::string, MethodCost> costs;
  for (Workload workload : workloads) {
    const std::size_t repeated = workload.repeatable.size();
    for (auto* tests : {&workload.tests, &workload.repeatable})
      std::erase_if(*tests, [&](const TestName& test) {
        return !is_part_of(workload.scopes.at(test.root), change.scope);
      });
    if (workload.tests.empty()) continue;
    context.tell("looking for the methods that cost more");
    const bool is_first_run = change.first_run || workload.repeatable.empty();
    if (is_first_run || workload.repeatable.size() < repeated) workload.profiles.reset();
    if (!workload.profiles && context.is_out_of_time()) continue;
    base.add(workload.profiles ? workload.profiles->base
                               : sample_in_new_jvm(context, workload, workload.base, is_first_run));
    head.add(workload.profiles ? workload.profiles->head
                               : sample_in_new_jvm(context, workload, workload.head, is_first_run));
    // Two more starts of Spring would cost more than these counts tell.
    const auto is_spring = [&](const TestName& test) { return workload.with_spring.contains(test.root); };
    if (context.is_out_of_time() || std::ranges::any_of(workload.tests, is_spring)) continue;
    const auto count = [&](const Subject& side, const Renames& from_head) {
      std::vector<std::string> classes = change.scope.classes;
      for (std::string& name : classes)
        name = bytecode::dotted(from_head.class_name(bytecode::slashed(name)));
      return count_work(context, workload, side, classes, is_first_run, patience);
    };
    const std::map<std::string, Work> base_work = count(workload.base, request.renames.reversed());
    const std::map<std::string, Work> head_work = count(workload.head, {});
    // With one side missing, all of the other would look like a change.
    if (base_work.empty() || head_work.empty()) continue;
    add_work(base_work, &MethodCost::base_work, request.renames, costs);
    add_work(head_work, &MethodCost::head_work, {}, costs);
  }
  return sorted_causes(request, base, head, change, std::move(costs));
}

Causes causes_in(const MeasureRequest& request, const Profiles& samples, const EnergyChange& change) {
  const std::set<std::string> changed = changed_methods_in(request);
  Profile base(*request.base, changed, request.renames);
  Profile head(request.head, changed);
  base.add(samples.base);
  head.add(samples.head);
  return sorted_causes(request, base, head, change, {});
}

}  // namespace joulegate::compare
