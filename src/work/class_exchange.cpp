#include "work/class_exchange.hpp"

namespace joulegate::work {
namespace {

constexpr std::size_t most_methods = 1 << 20;  // as in Counting.java

}  // namespace

std::string ClassExchange::answer(std::string& received) {
  bytecode::ByteWriter out;
  std::size_t used = 0;
  for (bytecode::ByteReader in(received); in.remaining() >= 2; used = in.position()) {
    const std::size_t name_size = in.u2();
    if (in.remaining() < name_size + 4) break;
    const auto known = project_.find(in.take(name_size));
    const std::size_t size = in.u4();
    if (in.remaining() < size) break;
    const std::string bytes =
        rewritten(in.take(size), known == project_.end() ? Origin::Library : known->second);
    out.u1(known != project_.end() ? 1 : 0);
    out.u4(methods_.size());
    out.u4(bytes.size());
    out.append(bytes);
  }
  received.erase(0, used);
  return out.take();
}

std::string ClassExchange::rewritten(std::string_view bytes, Origin origin) {
  if (origin == Origin::Library) return libraries_.with_counters(bytes);
  if (bytes.find(counters_class) != std::string_view::npos) return "";
  try {
    bytecode::ClassFile file = bytecode::read_class(bytes);
    if (methods_.size() + file.methods.size() > most_methods) throw bytecode::TooLarge("too many methods");
    return with_counters(std::move(file), origin, methods_);
  } catch (const JobError&) {
    traces_all_ = false;
    return "";
  }
}

}  // namespace joulegate::work
