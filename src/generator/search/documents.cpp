#include "generator/search/documents.hpp"

#include <algorithm>

namespace joulegate::generator {
namespace {

class DocumentMaker {
 public:
  DocumentMaker(const Constants& constants, const Fillers& fillers, Random& random)
      : constants_(constants), fillers_(fillers), random_(random) {}

  std::u16string json_object(int depth) {
    std::u16string text;
    const double share = std::min(0.75, 4.0 / static_cast<double>(constants_.keys.size()));
    for (const std::u16string& key : constants_.keys) {
      if (random_.chance(share / (1 + depth)))
        text += (text.empty() ? u"\"" : u",\"") + key + u"\":" + json_value(depth + 1);
    }
    return u"{" + text + u"}";
  }

  std::u16string xml_element(const std::u16string& tag, int depth) {
    std::u16string text = u"<" + tag;
    for (const std::u16string& attribute : constants_.attributes) {
      if (depth > 0 && random_.chance(0.5)) text += u" " + attribute + u"=\"" + field() + u"\"";
    }
    text += u">";
    const int children = depth == 0 ? random_.between(1, 3) : depth < deepest_nesting ? random_.below(3) : 0;
    for (int i = 0; i < children; ++i) text += xml_element(random_.pick(constants_.tags), depth + 1);
    return text + (children == 0 ? field() : u"") + u"</" + tag + u">";
  }

  std::u16string lines() {
    const std::u16string& separator = random_.pick(constants_.separators);
    const int columns = random_.between(2, random_.chance(0.7) ? 3 : 6);
    std::u16string text;
    for (int rows = random_.chance(0.8) ? 1 : 2; rows > 0; --rows) {
      for (int i = 0; i < columns; ++i) text += (i > 0 ? separator : u"") + field();
      if (rows > 1) text += u"\n";
    }
    return text;
  }

 private:
  static constexpr int deepest_nesting = 2;

  std::u16string number() {
    const std::string digits = std::to_string(fillers_.number());
    return {digits.begin(), digits.end()};
  }

  // Without what a format would need escaped.
  std::u16string word() {
    std::u16string text = fillers_.text();
    std::erase_if(text, [](char16_t letter) {
      return letter < u' ' || std::u16string_view(u"\"\\<>&").find(letter) != std::u16string_view::npos;
    });
    return text;
  }

  std::u16string field() { return random_.chance(0.5) ? number() : word(); }

  std::u16string json_value(int depth) {
    const int choice = random_.below(depth <= deepest_nesting ? 12 : 10);
    if (choice < 5) return u"\"" + word() + u"\"";
    if (choice < 9) return number();
    if (choice == 9) return random_.pick(std::array{u"true", u"false", u"null"});
    return choice == 10 ? json_object(depth) : u"[" + json_value(depth + 1) + u"]";
  }

  const Constants& constants_;
  const Fillers& fillers_;
  Random& random_;
};

}  // namespace

std::u16string make_document(const Constants& constants, const Fillers& fillers, Random& random) {
  DocumentMaker maker(constants, fillers, random);
  if (!constants.keys.empty() && random.chance(0.8)) return maker.json_object(0);
  if (!constants.tags.empty() && random.chance(0.8)) return maker.xml_element(u"root", 0);
  return !constants.separators.empty() && random.chance(0.4) ? maker.lines() : u"";
}

}  // namespace joulegate::generator
