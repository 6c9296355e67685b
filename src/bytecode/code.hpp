// A method's Code attribute, with instruction indexes in place of byte offsets.
#pragma once

#include <map>
#include <optional>

#include "bytecode/class_file.hpp"
#include "bytecode/instruction.hpp"

namespace joulegate::bytecode {

struct Handler {
  int start = 0;
  int end = 0;  // exclusive
  int target = 0;
  std::uint16_t catch_type = 0;  // a pool index; 0 catches everything
};

struct FrameValue {
  static constexpr std::uint8_t object_tag = 7, uninitialized_tag = 8;

  std::uint8_t tag = 0;
  int operand = 0;  // a pool index for an object, the index of its New for an uninitialized one
};

// A stack map frame as the file has it: relative to the one before.
struct Frame {
  static constexpr std::uint8_t one_item = 247, same = 251, full = 255;

  int instruction = 0;
  std::uint8_t kind = same;  // always the long form, 247 to 255
  std::vector<FrameValue> locals;
  std::vector<FrameValue> stack;
};

struct Code {
  int max_stack = 0;
  int max_locals = 0;
  std::vector<Instruction> prologue;  // for writing: it runs first, outside every loop and handler
  std::vector<Instruction> instructions;
  std::vector<Handler> handlers;
  std::vector<Frame> frames;
  std::map<int, std::string> parameter_names;  // by local variable slot, if compiled with -g
};

// Nothing for an abstract or native method. Throws FormatError.
std::optional<Code> read_code(const ClassFile& file, const Member& method);

// What to put around one instruction. None of it may add a jump target, as frames are only shifted.
struct Patch {
  std::vector<Instruction> before;  // jumps to the instruction land here
  std::optional<Instruction> replacement;
  std::vector<Instruction> after;  // runs only when the instruction falls through
};

// `patches` is empty or has one for each instruction. Of the debug tables only the lines are kept.
// Throws TooLarge.
Attribute write_code(const Code& code, ConstantPool& pool, const std::vector<Patch>& patches = {});

}  // namespace joulegate::bytecode
