#include "generator/costs/text_shapes.hpp"

#include <array>

namespace joulegate::generator {
namespace {

// Bars enclose the part that repeats, and then the part that closes it. @ is its number.
constexpr std::array shapes = std::to_array<std::u16string_view>({
    u"|The quick brown fox jumps over the lazy dog, and it runs away. |",
    u"|Pack my box with five dozen liquor jugs before 9 o'clock. |",
    u"|Grüße aus Köln, à bientôt — 東京 €5. |",
    u"|a < b && c > \"d\" \\ 50% |",
    u"|This is line @ of the text.\n|",
    u"|A paragraph with *stress* and a [link](/page@).\n\n|",
    u"|a|",
    u"|Ab|",
    u"| |a",
    u"a| |a",
    u"a|\n|a",
    u"1|23|",
    u"0.|12|",
    u"|0f|",
    u"|item@,|last",
    u"|a,b,@\n|",
    u"|/folder@|",
    u"|part@.|end",
    u"|key@=value&|a=b",
    u"|key@: value\n|",
    u"|- item@\n|",
    u"[|@,|0]",
    u"[|{\"id\":@,\"name\":\"abc\"},|null]",
    u"{|\"key@\":\"value\",|\"a\":1}",
    u"{\"a\":\"|some text |\"}",
    u"|[|1|]|",
    u"|{\"a\":|1|}|",
    u"|(|1|)|",
    u"<p>|<a id=\"n@\">text</a>|</p>",
    u"|<p>text @</p>|",
    u"<a |key@=\"value\" |/>",
    u"<p>|some text &amp; more |</p>",
    u"|<div>|text|</div>|",
});

}  // namespace

std::vector<TextShape> text_shapes() {
  std::vector<TextShape> all;
  for (const std::u16string_view marked : shapes) {
    TextShape& shape = all.emplace_back(TextShape{.growth = {.kind = Growth::Kind::Text}});
    std::vector<int> bars;
    for (const char16_t letter : marked) {
      const int place = static_cast<int>(shape.text.size());
      if (letter == u'|') {
        bars.push_back(place);
      } else if (letter == u'@') {
        shape.growth.number_at = place;
      } else {
        shape.text.push_back(letter);
      }
    }
    bars.resize(4, bars[1]);
    shape.growth.unit = {bars[0], bars[1]};
    shape.growth.closing = {bars[2], bars[3]};
  }
  return all;
}

}  // namespace joulegate::generator
