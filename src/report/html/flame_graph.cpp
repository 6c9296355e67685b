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
  double width = 0;  // each stack counts with its dearer side, so that what is gone shows too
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
      frame->width += std::max(stack.base_joules, stack.head_joules);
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

// The style sheet zooms to the frame whose button is checked, so the page needs no script.
std::string drawn(const Frame& frame, double of_caller) {
  if (frame.width <= 0) return "";
  std::string callees;
  for (const Frame& callee : frame.callees) callees += drawn(callee, frame.width);
  const std::string costs = fmt::format("{} to {}", joules_text(frame.base), joules_text(frame.head));
  return fmt::format(
      "<div class=frame style=\"width:{:.3f}%\"><label style=\"background:{}\" title=\"{}: {}\">"
      "<input type=radio name=zoom>{} <small>{}</small></label><div class=frames>{}</div></div>\n",
      100 * frame.width / of_caller, colour_of(frame), html_text(frame.name), costs,
      html_text(without_package(frame.name)), costs, callees);
}

}  // namespace

std::string flame_graph(const std::vector<StackCost>& stacks) {
  const Frame root = merged(stacks);
  if (root.width <= 0) return "";
  return fmt::format(
      "<p class=aside>Callers are above their callees. Width is energy, on the side that spends more. Red "
      "frames cost more on head, and blue ones less. Click a frame to zoom in, and one above it to zoom "
      "out.</p>\n<div class=frames>{}</div>\n",
      drawn(root, root.width));
}

}  // namespace joulegate::report
