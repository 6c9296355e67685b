// One JVM instruction in a normal form: iload_0 and wide iload are Iload, ldc_w is Ldc, goto_w is Goto.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bytecode/constant_pool.hpp"

namespace joulegate::bytecode {

// Only those that the code names; every opcode is a valid value.
// clang-format off
enum class Op : std::uint8_t {
  Nop = 0, AconstNull = 1, IconstM1 = 2, Iconst0 = 3, Iconst5 = 8, Bipush = 16, Sipush = 17,
  Ldc = 18, LdcW = 19, Ldc2W = 20,
  Iload = 21, Lload = 22, Fload = 23, Dload = 24, Aload = 25, Iload0 = 26, Aload3 = 45,
  Istore = 54, Lstore = 55, Fstore = 56, Dstore = 57, Astore = 58, Istore0 = 59, Astore3 = 78,
  Iaload = 46, Saload = 53, Iastore = 79, Aastore = 83, Sastore = 86, Pop = 87, Dup = 89, Dup2 = 92, Swap = 95,
  Iadd = 96, Ladd = 97, Imul = 104, Drem = 115, Ineg = 116, Dneg = 119, Ishl = 120, Lushr = 125, Iand = 126, Lxor = 131,
  Iinc = 132, I2l = 133, F2d = 141,
  Lcmp = 148, Fcmpl = 149, Fcmpg = 150, Dcmpl = 151, Dcmpg = 152,
  Ifeq = 153, Ifne = 154, Ifle = 158, IfIcmpeq = 159, IfIcmple = 164, IfAcmpeq = 165, IfAcmpne = 166,
  Goto = 167, Jsr = 168, Ret = 169, Tableswitch = 170, Lookupswitch = 171,
  Ireturn = 172, Lreturn = 173, Freturn = 174, Dreturn = 175, Areturn = 176, Return = 177,
  Getstatic = 178, Putstatic = 179, Getfield = 180, Putfield = 181,
  Invokevirtual = 182, Invokespecial = 183, Invokestatic = 184, Invokeinterface = 185, Invokedynamic = 186,
  New = 187, Newarray = 188, Anewarray = 189, Arraylength = 190, Athrow = 191, Checkcast = 192, Instanceof = 193,
  Monitorenter = 194, Wide = 196, Multianewarray = 197, Ifnull = 198, Ifnonnull = 199, GotoW = 200, JsrW = 201,
};
// clang-format on

constexpr int operator-(Op a, Op b) { return static_cast<int>(a) - static_cast<int>(b); }
constexpr Op operator+(Op op, int step) { return static_cast<Op>(static_cast<int>(op) + step); }

struct SwitchCase {
  std::int32_t key = 0;
  int target = 0;
};

// Targets are indexes into the method's instructions.
struct Instruction {
  Op op = Op::Nop;
  std::int32_t operand = 0;  // a pool index, a local variable, or an immediate value
  std::int32_t extra = 0;  // the step of Iinc, the dimensions of Multianewarray, the count of Invokeinterface
  int target = -1;         // of a jump, or the default of a switch
  std::vector<SwitchCase> cases;
  int line = 0;  // 0: unknown

  bool is_between(Op first, Op last) const { return op >= first && op <= last; }
  bool is_conditional() const {
    return is_between(Op::Ifeq, Op::IfAcmpne) || is_between(Op::Ifnull, Op::Ifnonnull);
  }
  bool is_switch() const { return is_between(Op::Tableswitch, Op::Lookupswitch); }
  bool is_return() const { return is_between(Op::Ireturn, Op::Return); }
  // Of a named method: not Invokedynamic.
  bool is_call() const { return is_between(Op::Invokevirtual, Op::Invokeinterface); }
  bool falls_through() const {
    return !is_between(Op::Ret, Op::Return) && op != Op::Goto && op != Op::Athrow;
  }
  // Whether `operand` is a pool index.
  bool uses_pool() const;
  // Without repeats, the default first.
  std::vector<int> targets() const;
};

// The int that the instruction pushes, if it is a constant.
std::optional<std::int32_t> int_constant(const Instruction& instruction, const ConstantPool& pool);

Instruction push_int(std::int32_t value, ConstantPool& pool);
// `type` is a descriptor. These pick among the five typed forms of an instruction.
Instruction load_local(std::string_view type, int slot);
Instruction store_local(std::string_view type, int slot);
Instruction return_value(std::string_view type);

}  // namespace joulegate::bytecode
