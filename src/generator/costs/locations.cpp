#include "generator/costs/locations.hpp"

#include <algorithm>

#include "bytecode/control_flow.hpp"
#include "generator/goals/scope.hpp"

namespace joulegate::generator {

Locations::Locations(std::vector<MethodChange> changed, const std::vector<std::string>& on_the_way)
    : changed_(std::move(changed)) {
  for (const std::string& name : on_the_way) on_the_way_.emplace(name, on_the_way_.size());
  for (const MethodChange& method : changed_) {
    classes_.insert(outermost_class(method.class_name));
    if (method.kind == ChangeKind::Added) added_.push_back(method);
  }
}

bool Locations::is_changed(const bytecode::ClassFile& owner, const bytecode::Member& method) const {
  return is_among(changed_, owner, method);
}

bool Locations::is_new(const bytecode::ClassFile& owner, const bytecode::Member& method) const {
  return is_among(added_, owner, method);
}

std::optional<std::size_t> Locations::nearness(const bytecode::ClassFile& owner,
                                               const bytecode::Member& method) const {
  const auto found = on_the_way_.find(method_name(bytecode::dotted(owner.name), method.name));
  return found == on_the_way_.end() ? std::nullopt : std::optional(found->second);
}

std::string Locations::with_counters(std::string bytes) try {
  bytecode::ClassFile file = bytecode::read_class(bytes);
  const bool is_beside = classes_.contains(outermost_class(bytecode::dotted(file.name)));
  const std::size_t before = size();
  for (bytecode::Member& method : file.methods) {
    if (method.name == "<clinit>" || (!is_beside && !nearness(file, method))) continue;
    std::optional<bytecode::Code> code = bytecode::read_code(file, method);
    if (!code) continue;
    const bool counts = is_changed(file, method);
    const std::vector<bytecode::Block> blocks = bytecode::find_blocks(*code).blocks;
    if (size() + blocks.size() > (counts ? most_locations : most_locations / 2)) continue;
    const bytecode::Instruction call{
        bytecode::Op::Invokestatic,
        file.pool.add_member(bytecode::Tag::Method,
                             {"joulegate/probe/Costs", counts ? "visit" : "pass", "(I)V"})};
    std::vector<bytecode::Patch> patches(code->instructions.size());
    for (const bytecode::Block& block : blocks) {
      // The JIT refuses a method in which the handler of a lock could throw.
      if (std::ranges::count(code->handlers, block.first, &bytecode::Handler::target) > 0) continue;
      patches[block.first].before = {bytecode::push_int(static_cast<int>(size()), file.pool), call};
      methods_.push_back(counts ? method_name(bytecode::dotted(file.name), method.name) : "");
    }
    ++code->max_stack;
    *std::ranges::find(method.attributes, "Code", &bytecode::Attribute::name) =
        bytecode::write_code(*code, file.pool, patches);
  }
  return size() == before ? bytes : bytecode::write_class(file);
} catch (const bytecode::TooLarge&) {
  return bytes;
}

}  // namespace joulegate::generator
