#include "generator/goals/rewriter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bytecode/control_flow.hpp"
#include "bytecode/descriptor.hpp"
#include "generator/goals/environment_fields.hpp"
#include "generator/goals/silent_logging.hpp"
#include "generator/goals/static_state.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::ClassFile;
using bytecode::Instruction;
using bytecode::Member;
using bytecode::Op;
using bytecode::Patch;
using Instructions = std::vector<Instruction>;

constexpr int extra_stack = 6;

// From the most to the least that a method can get.
enum class Detail { Mutants, Probes, Branches, Guards, Nothing };

class Rewriter {
 public:
  Rewriter(const ClassFile& original, const Plan& plan, bytecode::ClassPath& classes)
      : original_(original),
        plan_(plan),
        classes_(classes),
        file_(original),
        fields_(classes, original, file_.pool) {}

  std::string run(Detail detail) {
    for (std::size_t i = 0; i < original_.methods.size(); ++i) {
      const auto code = bytecode::read_code(original_, original_.methods[i]);
      for (Detail level = detail; code && level != Detail::Nothing;
           level = Detail{static_cast<int>(level) + 1}) {
        try {
          bytecode::Attribute rewritten = rewrite(original_.methods[i], *code, level);
          for (bytecode::Attribute& attribute : file_.methods[i].attributes) {
            if (attribute.name == "Code") std::swap(attribute.bytes, rewritten.bytes);
          }
          break;
        } catch (const bytecode::TooLarge&) {
          continue;
        }
      }
    }
    return bytecode::write_class(file_);
  }

 private:
  Instruction push(int value) { return bytecode::push_int(value, file_.pool); }
  Instruction call(std::string_view helper, std::string_view name, std::string_view descriptor) {
    const std::string owner = fmt::format("joulegate/probe/{}", helper);
    return {Op::Invokestatic, file_.pool.add_member(bytecode::Tag::Method, {owner, name, descriptor})};
  }

  bytecode::Attribute rewrite(const Member& method, bytecode::Code code, Detail detail) {
    std::vector<Patch> patches(code.instructions.size());
    CallSites sites(classes_, original_, code);
    fields_.add_hooks(method, code, sites, patches);
    add_guards(method, code, sites, patches);
    const auto planned = plan_.method_of.find(&method);
    if (planned != plan_.method_of.end() && detail != Detail::Guards) {
      for (const Site& site : plan_.methods[planned->second].sites) {
        const bool is_branch = site.kind == Site::Kind::Compare || site.kind == Site::Kind::Switch;
        if (site.is_mutant() && detail == Detail::Mutants)
          add_mutant(site, method, code, patches[site.instruction]);
        if (!site.is_mutant() && (is_branch || detail != Detail::Branches)) add_probe(site, code, patches);
      }
    }
    code.max_stack += extra_stack;
    code.max_locals += std::exchange(spare_locals_, 0);
    return bytecode::write_code(code, file_.pool, patches);
  }

  void add_guards(const Member& method, const bytecode::Code& code, CallSites& sites,
                  std::vector<Patch>& patches) {
    const bool is_initializer = method.name == "<clinit>";
    const auto guard = [&](std::string_view name) { return call("Guard", name, "()V"); };
    bool calls_out = false;
    for (int i = 0; i < static_cast<int>(patches.size()); ++i) {
      const Instruction& instruction = code.instructions[i];
      Instructions& before = patches[i].before;
      const std::vector<int> targets = instruction.target >= 0 ? instruction.targets() : std::vector<int>{};
      if (std::ranges::any_of(targets, [&](int target) { return target <= i; }))
        before.push_back(guard("burn"));
      if (is_initializer && instruction.op == Op::Return) before.push_back(guard("leaveInitializer"));
      if (!is_initializer && looks_at_lazy_field(code, i))
        append(patches[i].after, {{Op::Dup}, call("Guard", "refuelIfMissing", "(Ljava/lang/Object;)V")});
      if (instruction.op == Op::Newarray || instruction.op == Op::Anewarray ||
          (instruction.op == Op::Multianewarray && instruction.extra == 1)) {
        append(before, {{Op::Dup}, call("Guard", "allocate", "(I)V")});
      } else if (instruction.op == Op::Multianewarray) {
        append(before, {{Op::Dup2}, call("Guard", "allocate", "(II)V")});
      } else if (changes_static_state(original_, method, code, i)) {
        before.push_back(guard("forbidOutsideInitializer"));
      } else if (instruction.is_between(Op::Invokevirtual, Op::Invokedynamic)) {
        calls_out |= instruction.is_call();
        for (const Guard& wanted : sites.guards_at(i)) {
          if (wanted.operands == Guard::each_place) {
            guard_places(wanted, instruction, code.max_locals, before);
            continue;
          }
          if (wanted.operands > 0) before.push_back({wanted.operands == 1 ? Op::Dup : Op::Dup2});
          before.push_back(call("Guard", wanted.name, wanted.descriptor));
        }
        vary_unspecified_text(method, instruction, patches[i]);
        steer_draw(instruction, patches[i]);
        if (auto silent = silent_call(classes_, file_, instruction))
          patches[i].replacement = std::move(silent);
      }
    }
    // A method that calls no other cannot recurse, and stays small enough to be inlined.
    if (calls_out || is_initializer) {
      patches[0].before.insert(patches[0].before.begin(),
                               guard(is_initializer ? "enterInitializer" : "burn"));
    }
  }

  // They may lie deep in the stack, so the operands pass through spare variables.
  void guard_places(const Guard& guard, const Instruction& instruction, int first_spare,
                    Instructions& before) {
    const bytecode::MemberRef callee = original_.pool.member(instruction.operand);
    std::vector<std::string_view> operands = bytecode::parse_descriptor(callee.descriptor).parameters;
    if (instruction.op != Op::Invokestatic && callee.name != "<init>") {
      const bool is_place = callee.owner == "java/nio/file/Path" ||
                            classes_.inherits(std::string(callee.owner), "java/io/File");
      if (is_place) operands.insert(operands.begin(), "Ljava/io/File;");
    }
    Instructions stores;
    Instructions loads;
    int slot = first_spare;
    for (const std::string_view type : operands) {
      const Instruction load = bytecode::load_local(type, slot);
      stores.insert(stores.begin(), {Op::Istore + (load.op - Op::Iload), slot});
      loads.push_back(load);
      if (type == "Ljava/io/File;" || type == "Ljava/nio/file/Path;")
        append(loads, {{Op::Dup}, call("Guard", guard.name, guard.descriptor)});
      slot += bytecode::slot_count(type);
    }
    spare_locals_ = std::max(spare_locals_, slot - first_spare);
    append(before, stores);
    append(before, loads);
  }

  void steer_draw(const Instruction& instruction, Patch& patch) {
    const bytecode::MemberRef callee = original_.pool.member(instruction.operand);
    if (!is_steered_draw(callee)) return;
    const auto [bounds, result] = bytecode::parse_descriptor(callee.descriptor);
    if (!bounds.empty())
      append(patch.before, {{bounds.size() == 1 ? Op::Dup : Op::Dup2},
                            call("Chance", "limit", bounds.size() == 1 ? "(I)V" : "(II)V")});
    patch.after.push_back(
        call("Chance", bounds.empty() ? "steer" : "steerWithinLimit", fmt::format("({0}){0}", result)));
  }

  void vary_unspecified_text(const Member& method, const Instruction& instruction, Patch& patch) {
    const bytecode::MemberRef callee = original_.pool.member(instruction.operand);
    if (callee.name == "toString" && bytecode::is_records_text_or_hash(original_, method)) {
      patch.after.push_back(call("Unspecified", "text", "(Ljava/lang/String;)Ljava/lang/String;"));
    } else if (instruction.op == Op::Invokevirtual && callee.descriptor == "()Ljava/lang/String;" &&
               (callee.name == "getMessage" || callee.name == "getLocalizedMessage") &&
               classes_.inherits(std::string(callee.owner), "java/lang/Throwable")) {
      patch.before.push_back({Op::Dup});
      patch.after.push_back(
          call("Unspecified", "message", "(Ljava/lang/Throwable;Ljava/lang/String;)Ljava/lang/String;"));
    }
  }

  void add_probe(const Site& site, const bytecode::Code& code, std::vector<Patch>& patches) {
    Patch& patch = patches[site.instruction];
    const auto guide = [&](std::string_view name) {
      append(patch.before,
             {push(site.slot), call("Guide", name, "(Ljava/lang/Object;Ljava/lang/Object;I)V")});
    };
    switch (site.kind) {
      case Site::Kind::Before:
        // Ahead of the guards, which may expect their operands on top of the stack.
        patch.before.insert(patch.before.begin(), {push(site.slot), call("Probe", "hit", "(I)V")});
        return;
      case Site::Kind::After: return append(patch.after, {push(site.slot), call("Probe", "hit", "(I)V")});
      case Site::Kind::Beside: {
        const bool is_long = !bytecode::int_constant(code.instructions[site.instruction], original_.pool);
        return append(patch.before, {{is_long ? Op::Dup2 : Op::Dup},
                                     push(site.detail),
                                     push(site.slot),
                                     call("Probe", "approach", is_long ? "(JII)V" : "(III)V")});
      }
      case Site::Kind::Compare: return add_comparison(site, code, patches);
      case Site::Kind::Switch:
        return append(patch.before,
                      {{Op::Dup}, push(site.slot), push(site.detail), call("Probe", "select", "(III)V")});
      case Site::Kind::StringCase:
        append(patch.before, {{Op::Dup}, {Op::Ldc, site.detail}});
        return guide("equalTo");
      default:
        constexpr std::array names{"equalTo", "startsWith", "endsWith", "contains", "lookUp"};
        patch.before.push_back({Op::Dup2});
        return guide(names.at(static_cast<int>(site.kind) - static_cast<int>(Site::Kind::EqualTo)));
    }
  }

  // The probe takes the operands and returns whether to jump.
  void add_comparison(const Site& site, const bytecode::Code& code, std::vector<Patch>& patches) {
    const Instruction& jump = code.instructions[site.instruction];
    Patch& patch = patches[site.instruction];
    std::string_view descriptor =
        jump.op >= Op::IfAcmpeq ? "(Ljava/lang/Object;Ljava/lang/Object;I)Z" : "(III)Z";
    if (follows_wide_compare(code, site.instruction)) {
      const Op compare = code.instructions[site.instruction - 1].op;
      const bool nan_is_greater = compare == Op::Fcmpg || compare == Op::Dcmpg;
      patches[site.instruction - 1].replacement =
          compare == Op::Lcmp ? Instruction{} : push(nan_is_greater ? 2 : 0);
      descriptor = compare == Op::Lcmp ? "(JJI)Z" : compare <= Op::Fcmpg ? "(FFII)Z" : "(DDII)Z";
    } else if (jump.op <= Op::Ifle) {
      patch.before.push_back(push(0));
    } else if (jump.op >= Op::Ifnull) {
      patch.before.push_back({Op::AconstNull});
    }
    append(patch.before, {push(site.slot << 3 | jump_mask(jump.op)), call("Probe", "compare", descriptor)});
    patch.replacement = Instruction{.op = Op::Ifne, .target = jump.target, .line = jump.line};
  }

  void add_mutant(const Site& site, const Member& method, const bytecode::Code& code, Patch& patch) {
    const Instruction& instruction = code.instructions[site.instruction];
    const Op op = instruction.op;
    constexpr std::string_view sorts = "IJFD";
    if (site.kind == Site::Kind::Arithmetic) {
      const bool is_basic = op <= Op::Drem;
      const char sort = is_basic ? sorts[(op - Op::Iadd) % 4] : sorts[(op - Op::Ishl) % 2];
      const char right = instruction.is_between(Op::Ishl, Op::Lushr) ? 'I' : sort;
      append(patch.before, {push(is_basic ? (op - Op::Iadd) / 4 : 5 + (op - Op::Ishl) / 2), push(site.slot)});
      patch.replacement = call("Mutate", "calculate", fmt::format("({0}{1}II){0}", sort, right));
    } else if (site.kind == Site::Kind::Negation) {
      patch.before.push_back(push(site.slot));
      patch.replacement = call("Mutate", "negate", fmt::format("({0}I){0}", sorts[op - Op::Ineg]));
    } else if (site.kind == Site::Kind::Increment) {
      append(patch.before, {{Op::Iload, instruction.operand},
                            push(instruction.extra),
                            push(0),
                            push(site.slot),
                            call("Mutate", "calculate", "(IIII)I")});
      patch.replacement = Instruction{Op::Istore, instruction.operand};
    } else if (site.kind != Site::Kind::Result) {
      patch.replacement = replaceable_call(instruction, site);
    } else {
      const std::string type =
          op == Op::Areturn ? "Ljava/lang/Object;" : std::string(1, sorts[op - Op::Ireturn]);
      append(patch.before,
             {push(site.detail), push(site.slot), call("Mutate", "result", fmt::format("({0}II){0}", type))});
      if (op != Op::Areturn) return;
      std::string_view result = bytecode::parse_descriptor(method.descriptor).result;
      if (result.starts_with('L')) result = result.substr(1, result.size() - 2);
      patch.before.push_back({Op::Checkcast, file_.pool.add_class(result)});
    }
  }

  // Choosing between a call and its mutant takes a jump, which goes into a method of its own.
  Instruction replaceable_call(const Instruction& original, const Site& site) {
    const int slot = site.slot;
    const bytecode::MemberRef callee = original_.pool.member(original.operand);
    std::string descriptor(callee.descriptor);
    if (original.op != Op::Invokestatic) {
      const ClassFile* declaring = classes_.declaring_class(callee);
      const bool is_protected = declaring != nullptr &&
                                declaring->method(callee.name, callee.descriptor)->has(access::Protected) &&
                                bytecode::package_of(declaring->name) != bytecode::package_of(file_.name);
      const bool needs_own_class = original.op == Op::Invokespecial || is_protected;
      descriptor.insert(1,
                        fmt::format("L{};", needs_own_class ? std::string_view(file_.name) : callee.owner));
    }
    const std::string name = fmt::format("joulegate${}", slot);
    if (file_.method(name, descriptor) == nullptr) {
      bytecode::Code code{.instructions = {push(slot), call("Mutate", "skips", "(I)Z"), {Op::Ifne}}};
      const auto [parameters, result] = bytecode::parse_descriptor(descriptor);
      const auto add_call = [&, types = parameters, given = result](int method) {
        code.max_locals = 0;
        for (const std::string_view type : types) {
          code.instructions.push_back(bytecode::load_local(type, code.max_locals));
          code.max_locals += bytecode::slot_count(type);
        }
        append(code.instructions, {{original.op, method, original.extra}, bytecode::return_value(given)});
      };
      add_call(original.operand);
      code.instructions[2].target = static_cast<int>(code.instructions.size());
      if (site.kind == Site::Kind::Opposite) {
        add_call(
            file_.pool.add_member(original_.pool.at(original.operand).tag,
                                  {callee.owner, callee.name == "max" ? "min" : "max", callee.descriptor}));
      } else {
        if (site.kind == Site::Kind::SkippedStep) code.instructions.push_back({Op::Aload, 0});
        code.instructions.push_back(bytecode::return_value(result));
      }
      if (file_.java_release() >= 6) code.frames.push_back({.instruction = code.instructions[2].target});
      code.max_stack = code.max_locals + 2;
      file_.methods.push_back({{access::Private | access::Static | access::Synthetic,
                                name,
                                {bytecode::write_code(code, file_.pool)}},
                               descriptor});
    }
    return {Op::Invokestatic,
            file_.pool.add_member(bytecode::Tag::Method, {original_.name, name, descriptor})};
  }

  const ClassFile& original_;
  const Plan& plan_;
  bytecode::ClassPath& classes_;
  ClassFile file_;
  EnvironmentFields fields_;
  int spare_locals_ = 0;  // that the present method needs
};

}  // namespace

std::string rewrite_class(const ClassFile& file, const Plan& plan, bytecode::ClassPath& classes,
                          Mutants mutants) {
  try {
    return Rewriter(file, plan, classes).run(mutants == Mutants::All ? Detail::Mutants : Detail::Probes);
  } catch (const bytecode::TooLarge&) {
    return Rewriter(file, plan, classes).run(Detail::Nothing);  // its constant pool is full
  }
}

}  // namespace joulegate::generator
