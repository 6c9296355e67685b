#include "bytecode/code.hpp"

namespace joulegate::bytecode {
namespace {

class CodeWriter {
 public:
  CodeWriter(const Code& code, const std::vector<Patch>& patches) : code_(code), patches_(patches) {}

  Attribute write(ConstantPool& pool) {
    write_instructions();
    if (code_.max_stack > 0xffff || code_.max_locals > 0xffff)
      throw TooLarge("a method's frame is too large");

    ByteWriter out;
    out.u2(code_.max_stack);
    out.u2(code_.max_locals);
    out.u4(body_.size());
    out.append(resolve_jumps());
    out.u2(code_.handlers.size());
    for (const Handler& handler : code_.handlers) {
      for (const int index : {handler.start, handler.end, handler.target}) out.u2(entry_offsets_[index]);
      out.u2(handler.catch_type);
    }
    const auto write_table = [&](std::string_view name, const std::string& bytes) {
      out.u2(pool.add_utf8(name));
      out.u4(bytes.size());
      out.append(bytes);
    };
    out.u2(code_.frames.empty() ? 1 : 2);
    write_table("LineNumberTable", line_table());
    if (!code_.frames.empty()) write_table("StackMapTable", frame_table());
    return {"Code", out.take()};
  }

 private:
  struct Jump {
    int origin;
    int position;
    int width;
    int target;
  };

  int here() const { return static_cast<int>(body_.size()); }
  void opcode(Op op) { body_.u1(static_cast<std::uint8_t>(op)); }

  void write_instructions() {
    const Patch unpatched;
    for (const Instruction& added : code_.prologue) emit(added);
    for (std::size_t i = 0; i < code_.instructions.size(); ++i) {
      const Patch& patch = patches_.empty() ? unpatched : patches_[i];
      entry_offsets_.push_back(here());
      for (const Instruction& added : patch.before) emit(added);
      own_offsets_.push_back(here());
      emit(patch.replacement ? *patch.replacement : code_.instructions[i]);
      for (const Instruction& added : patch.after) emit(added);
    }
    entry_offsets_.push_back(here());
    if (here() > 0xffff) throw TooLarge("a method is longer than 64 KiB");
  }

  void emit(const Instruction& it) {
    if (it.is_between(Op::Iload, Op::Aload) || it.is_between(Op::Istore, Op::Astore) || it.op == Op::Ret ||
        it.op == Op::Iinc) {
      emit_local_access(it);
      return;
    }
    const int origin = here();
    const bool short_ldc = it.op == Op::Ldc && it.operand <= 0xff;
    opcode(it.op == Op::Ldc && !short_ldc ? Op::LdcW : it.op);
    if (short_ldc || it.op == Op::Bipush || it.op == Op::Newarray) {
      body_.u1(it.operand);
    } else if (it.uses_pool() || it.op == Op::Sipush) {
      body_.u2(it.operand);
      if (it.op == Op::Multianewarray) body_.u1(it.extra);
      if (it.is_between(Op::Invokeinterface, Op::Invokedynamic)) body_.u2(it.extra << 8);
    } else if (it.is_switch()) {
      emit_switch(it, origin);
    } else if (it.target >= 0) {
      jumps_.push_back({origin, here(), 2, it.target});
      body_.u2(0);
    }
  }

  void emit_local_access(const Instruction& it) {
    if (it.op <= Op::Astore && it.operand < 4) {
      opcode(it.op <= Op::Aload ? Op::Iload0 + ((it.op - Op::Iload) * 4 + it.operand)
                                : Op::Istore0 + ((it.op - Op::Istore) * 4 + it.operand));
      return;
    }
    const bool wide = it.operand > 0xff || it.extra != static_cast<std::int8_t>(it.extra);
    const auto operand = [&](int value) { wide ? body_.u2(value) : body_.u1(value); };
    if (wide) opcode(Op::Wide);
    opcode(it.op);
    operand(it.operand);
    if (it.op == Op::Iinc) operand(it.extra);
  }

  void emit_switch(const Instruction& it, int origin) {
    const auto jump_to = [&](int target) {
      jumps_.push_back({origin, here(), 4, target});
      body_.u4(0);
    };
    while (here() % 4 != 0) body_.u1(0);
    jump_to(it.target);
    if (it.op == Op::Tableswitch) {
      body_.u4(it.cases.front().key);
      body_.u4(it.cases.back().key);
    } else {
      body_.u4(it.cases.size());
    }
    for (const SwitchCase& item : it.cases) {
      if (it.op == Op::Lookupswitch) body_.u4(item.key);
      jump_to(item.target);
    }
  }

  std::string resolve_jumps() {
    std::string bytes = body_.take();
    for (const Jump& jump : jumps_) {
      const int distance = entry_offsets_[jump.target] - jump.origin;
      if (jump.width == 2 && distance != static_cast<std::int16_t>(distance))
        throw TooLarge("a jump is too far");
      for (int i = 0; i < jump.width; ++i) {
        bytes[jump.position + i] = static_cast<char>(distance >> (8 * (jump.width - 1 - i)));
      }
    }
    return bytes;
  }

  std::string line_table() const {
    ByteWriter rows;
    for (int index = 0, line = 0; const Instruction& instruction : code_.instructions) {
      if (instruction.line != line) {
        rows.u2(entry_offsets_[index]);
        rows.u2(line = instruction.line);
      }
      ++index;
    }
    ByteWriter out;
    out.u2(rows.size() / 4);
    out.append(rows.take());
    return out.take();
  }

  std::string frame_table() const {
    ByteWriter out;
    out.u2(code_.frames.size());
    for (int previous = -1; const Frame& frame : code_.frames) {
      out.u1(frame.kind);
      out.u2(entry_offsets_[frame.instruction] - previous - 1);
      previous = entry_offsets_[frame.instruction];
      for (const auto* values : {&frame.locals, &frame.stack}) {
        if (frame.kind == Frame::full) out.u2(values->size());
        for (const FrameValue& value : *values) {
          out.u1(value.tag);
          if (value.tag == FrameValue::object_tag) out.u2(value.operand);
          if (value.tag == FrameValue::uninitialized_tag) out.u2(own_offsets_[value.operand]);
        }
      }
    }
    return out.take();
  }

  const Code& code_;
  const std::vector<Patch>& patches_;
  ByteWriter body_;
  std::vector<Jump> jumps_;
  // A jump lands on what was put before an instruction; an uninitialized value names the New itself.
  std::vector<int> entry_offsets_;
  std::vector<int> own_offsets_;
};

}  // namespace

Attribute write_code(const Code& code, ConstantPool& pool, const std::vector<Patch>& patches) {
  return CodeWriter(code, patches).write(pool);
}

}  // namespace joulegate::bytecode
