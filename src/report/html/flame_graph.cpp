#include "report/html/flame_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/html/text.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

struct Frame {
  std::string name;
  double base = 0;
  double head = 0;
  std::vector<Frame> callees;

  Frame& callee(const std::string& method) {
    const auto place = std::ranges::lower_bound(callees, method, {}, &Frame::name);
    return place != callees.end() && place->name == method ? *place : *callees.insert(place, {method});
  }
};

Frame merged(const std::vector<StackCost>& stacks) {
  const std::vector<std::string> elsewhere{"tests and their framework"};
  Frame root{"all"};
  for (const StackCost& stack : stacks) {
    Frame* frame = &root;
    const auto charge = [&] {
      frame->base += stack.base_joules;
      frame->head += stack.head_joules;
    };
    charge();
    for (const std::string& method : stack.frames.empty() ? elsewhere : stack.frames) {
      frame = &frame->callee(method);
      charge();
    }
  }
  return root;
}

std::string colour_of(const Frame& frame) {
  const double change = (frame.head - frame.base) / std::max(frame.base, frame.head);
  return fmt::format("hsl({} {:.0f}% {:.0f}%)", change > 0 ? 8 : 212, 95 * std::abs(change),
                     86 - 12 * std::abs(change));
}

std::string drawn(const Frame& frame, double Frame::* side, double of_caller) {
  if (frame.*side <= 0) return "";
  std::string callees;
  for (const Frame& callee : frame.callees) callees += drawn(callee, side, frame.*side);
  return fmt::format(
      "<div class=frame style=\"width:{:.2f}%\"><span style=\"background:{}\" title=\"{}: base {}, head "
      "{}\">{}</span>"
      "<div class=frames>{}</div></div>\n",
      100 * frame.*side / of_caller, colour_of(frame), html_text(frame.name), joules_text(frame.base),
      joules_text(frame.head), html_text(without_package(frame.name)), callees);
}

}  // namespace

std::string flame_graph(const std::vector<StackCost>& stacks) {
  const Frame root = merged(stacks);
  const double widest = std::max(root.base, root.head);
  if (widest <= 0) return "";
  return fmt::format(
      "<p class=aside>Callers are above their callees, and width is energy. Red frames cost more on head, "
      "and blue ones less.</p>\n"
      "<p>Base, {}</p>\n<div class=frames>{}</div>\n<p>Head, {}</p>\n<div class=frames>{}</div>\n",
      joules_text(root.base), drawn(root, &Frame::base, widest), joules_text(root.head),
      drawn(root, &Frame::head, widest));
}

}  // namespace joulegate::report
