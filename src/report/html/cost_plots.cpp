#include "report/html/cost_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "report/html/plot_area.hpp"
#include "report/html/text.hpp"
#include "report/words.hpp"

namespace joulegate::report {
namespace {

constexpr PlotArea cost_area{.left = 46, .top = 8, .width = 190, .height = 100};
constexpr std::size_t most_cost_plots = 12, most_cost_points = 20;

// The points come from a worker that ran untrusted code.
double decades(double value) { return value > 1 ? std::min(std::log10(value), 15.0) : 0; }

std::string cost_plot(const CostlyCall& call) {
  const auto points = call.curve | std::views::take(most_cost_points);
  const bool has_base = points.front().base > 0;
  double low = INFINITY, high = 0;
  for (const CostPoint& point : points) {
    low = std::min({low, decades(point.head), has_base ? decades(point.base) : low});
    high = std::max({high, decades(point.head), decades(point.base)});
  }
  low = std::floor(low);
  high = std::max(std::ceil(high), low + 1);
  const double first = decades(points.front().size);
  const double span = std::max(decades(points.back().size) - first, 0.1);
  const auto line = [&](const char* name, double CostPoint::* side, double label_shift) {
    std::string path;
    double y = 0;
    for (const CostPoint& point : points) {
      y = cost_area.top + cost_area.height * (high - decades(point.*side)) / (high - low);
      path += fmt::format(" {:.1f},{:.1f}",
                          cost_area.left + cost_area.width * (decades(point.size) - first) / span, y);
    }
    return fmt::format(R"(<polyline class="curve {0}" points="{1}"/><text x="{2}" y="{3:.1f}">{0}</text>)",
                       name, path, cost_area.left + cost_area.width + 4, y + label_shift);
  };
  const bool is_head_above = points.back().head >= points.back().base;
  return fmt::format(
      R"svg(<figure><figcaption>{0}</figcaption>
<svg viewBox="0 0 280 128" role="img" aria-label="{1}">
<path class="axis" d="M46 8v100h190"/>{2}{3}
<text x="42" y="12" text-anchor="end">{4}</text><text x="42" y="111" text-anchor="end">{5}</text>
<text x="46" y="123">n = {6}</text><text x="236" y="123" text-anchor="end">{7}</text>
</svg></figure>
)svg",
      html_text(without_package(call.called)),
      has_base ? growth_text(call) : growth_word(call, &CostPoint::head),
      has_base ? line("base", &CostPoint::base, is_head_above ? 9 : 0) : "",
      line("head", &CostPoint::head, is_head_above ? 0 : 9), amount_text(std::pow(10, high), ""),
      amount_text(std::pow(10, low), ""), points.front().size, points.back().size);
}

}  // namespace

std::string cost_plots(const std::vector<const CostlyCall*>& calls) {
  std::string plots;
  const auto grows = [](const CostlyCall* call) { return call->curve.size() > 1; };
  for (const CostlyCall* call : calls | std::views::filter(grows) | std::views::take(most_cost_plots))
    plots += cost_plot(*call);
  if (plots.empty()) return "";
  return "<p class=aside>Both axes are logarithmic, so a steeper line is a faster growth.</p>\n<div "
         "class=curves>\n" +
         plots + "</div>\n";
}

}  // namespace joulegate::report
