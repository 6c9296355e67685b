#include "work/counters.hpp"

#include <algorithm>

#include "model/change.hpp"
#include "work/block_weights.hpp"
#include "work/hooks.hpp"

namespace joulegate::work {
namespace {

using bytecode::Instruction;
using bytecode::Op;
using Instructions = std::vector<Instruction>;

constexpr const char* takes_object = "(Ljava/lang/Object;)V";

class MethodRewriter {
 public:
  MethodRewriter(bytecode::ClassFile& file, const bytecode::Member& method, bytecode::Code code)
      : file_(file), method_(method), code_(std::move(code)), patches_(code_.instructions.size()) {
    code_.max_stack += 4;
  }

  void note_reach(int number) {
    code_.prologue.push_back(bytecode::push_int(number, file_.pool));
    code_.prologue.push_back(call("reach", "(I)V"));
  }

  void count(std::uint16_t counter) {
    const bytecode::ControlFlow flow = bytecode::find_blocks(code_);
    const std::vector<int> weights = block_weights(code_, flow);
    for (std::size_t block = 0; block < weights.size(); ++block) {
      const int first = flow.blocks[block].first;
      if (weights[block] != 0 && !handles_itself(first)) add(patches_[first].before, counter, weights[block]);
    }
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      if (!code_.instructions[i].is_call()) continue;
      const bytecode::MemberRef callee = file_.pool.member(code_.instructions[i].operand);
      Instructions& before = patches_[i].before;
      if (callee.name == "arraycopy" && callee.owner == "java/lang/System") {
        before.insert(before.end(), {{Op::Dup}, call("copy", "(I)V")});
      } else if (is_system_call(file_, callee)) {
        add(before, file_.pool.add_member(bytecode::Tag::Field, {counters_class, "systemCalls", "J"}), 1);
      }
    }
  }

  void attach(Hook hook) {
    Instructions& first = code_.prologue;
    switch (hook) {
      case Hook::None: return;
      case Hook::Loading:
      case Hook::SharedStart:
        first.insert(first.begin(), call(hook == Hook::Loading ? "enterLoading" : "enterStart"));
        return finally(call("leave"), call(hook == Hook::Loading ? "failLoading" : "leave"));
      case Hook::OpensArgument:
      case Hook::OpensItself:
        first.insert(first.end(),
                     {{Op::Aload, hook == Hook::OpensItself ? 0 : 1}, call("open", takes_object)});
        return;
      case Hook::EndsThread: return first.push_back(call("endThread"));
      case Hook::PreparesSql:
        first.insert(first.end(), {{Op::Aload, 1}, call("prepare", "(Ljava/lang/String;)V")});
        return before_returns({{Op::Dup}, call("prepared", takes_object)});
      case Hook::ExecutesSql:
        first.insert(first.end(), {{Op::Aload, 0},
                                   method_.descriptor.starts_with("()") ? Instruction{Op::AconstNull}
                                                                        : Instruction{Op::Aload, 1},
                                   call("execute", "(Ljava/lang/Object;Ljava/lang/String;)V")});
        return finally(call("executed"), call("executed"));
    }
  }

  bytecode::Attribute write() { return bytecode::write_code(code_, file_.pool, patches_); }

 private:
  Instruction call(const char* name, const char* descriptor = "()V") {
    return {Op::Invokestatic,
            file_.pool.add_member(bytecode::Tag::Method, {counters_class, name, descriptor})};
  }

  void add(Instructions& place, std::uint16_t counter, int amount) {
    place.insert(place.end(), {{Op::Getstatic, counter},
                               bytecode::push_int(amount, file_.pool),
                               {Op::I2l},
                               {Op::Ladd},
                               {Op::Putstatic, counter}});
  }

  // The end of a synchronized block does, and the JIT refuses a method in which such a handler could throw.
  bool handles_itself(int instruction) const {
    return std::ranges::any_of(code_.handlers, [&](const bytecode::Handler& handler) {
      return handler.target == instruction && handler.start <= instruction && instruction < handler.end;
    });
  }

  void before_returns(const Instructions& added) {
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      Instructions& before = patches_[i].before;
      if (code_.instructions[i].is_return()) before.insert(before.end(), added.begin(), added.end());
    }
  }

  void finally(const Instruction& on_return, Instruction on_throw) {
    before_returns({on_return});
    const int end = static_cast<int>(code_.instructions.size());
    on_throw.line = code_.instructions.back().line;
    code_.instructions.insert(code_.instructions.end(),
                              {on_throw, {.op = Op::Athrow, .line = on_throw.line}});
    patches_.resize(code_.instructions.size());
    code_.handlers.push_back({0, end, end});
    code_.frames.push_back(
        {end,
         bytecode::Frame::full,
         {},
         {{bytecode::FrameValue::object_tag, file_.pool.add_class("java/lang/Throwable")}}});
  }

  bytecode::ClassFile& file_;
  const bytecode::Member& method_;
  bytecode::Code code_;
  std::vector<bytecode::Patch> patches_;
};

const char* counter_of(Origin origin) {
  return origin == Origin::Main   ? "mainBytecodes"
         : origin == Origin::Test ? "testBytecodes"
                                  : "libraryBytecodes";
}

}  // namespace

std::string with_counters(bytecode::ClassFile file, Origin origin, std::vector<std::string>& methods) {
  const bool is_in_project = origin != Origin::Library;
  const std::uint16_t counter =
      file.pool.add_member(bytecode::Tag::Field, {counters_class, counter_of(origin), "J"});
  for (bytecode::Member& method : file.methods) {
    const auto code = std::ranges::find(method.attributes, "Code", &bytecode::Attribute::name);
    const Hook hook = hook_of(file, method, is_in_project);
    const bool is_counted = !stays_uncounted(file, method);
    if (code == method.attributes.end() || (!is_counted && hook == Hook::None)) continue;
    if (is_in_project) methods.push_back(method_name(bytecode::dotted(file.name), method.name));
    const auto rewrite = [&](bool with_counts) {
      MethodRewriter rewriter(file, method, *bytecode::read_code(file, method));
      if (is_in_project) rewriter.note_reach(static_cast<int>(methods.size()) - 1);
      if (with_counts) rewriter.count(counter);
      rewriter.attach(hook);
      *code = rewriter.write();
    };
    try {
      rewrite(is_counted);
    } catch (const bytecode::TooLarge&) {
      rewrite(false);
    }
  }
  return bytecode::write_class(file);
}

}  // namespace joulegate::work
