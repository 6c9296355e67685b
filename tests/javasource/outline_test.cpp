#include "javasource/outline.hpp"

#include <gmock/gmock.h>

#include "support/text.hpp"

namespace joulegate::javasource {
namespace {

constexpr std::string_view cart = R"(package a;
import java.util.List;
@Table(names = {"x"})
public class Cart {
  static final int MOST = 3;
  enum Size { SMALL { int cents() { return 1; } }, LARGE }
  record Line(int count) { Line { check("}"); } }
  @interface Tag { int[] value() default {1}; }
  /** Sums. */
  int total(List<Line> lines) { Object type = Cart.class; return 0; }
  // more
})";

bool keeps(std::string_view from, std::string_view to, Additions allowed = Additions::Private) {
  EXPECT_NE(cart.find(from), std::string_view::npos) << from;
  return keeps_outline(cart, replace_all(cart, from, to), allowed);
}

TEST(Outline, BodiesCommentsImportsAndPrivateHelpersMayChange) {
  EXPECT_TRUE(keeps("return 0;", "if (lines == null) { return '{'; } return 1;"));
  EXPECT_TRUE(keeps("check(\"}\");", ""));
  EXPECT_TRUE(keeps("Sums.", "Adds up."));
  EXPECT_TRUE(keeps("import java.util.List;", "import java.util.List; import java.util.Map;"));
  EXPECT_TRUE(keeps("// more", "private static final int LEAST = 1; private int helper() { return 2; }"));
}

TEST(Outline, WhatOthersSeeMayNot) {
  EXPECT_FALSE(keeps("MOST = 3", "MOST = 4"));
  EXPECT_FALSE(keeps("{\"x\"}", "{\"y\"}"));
  EXPECT_FALSE(keeps("default {1}", "default {2}"));
  EXPECT_FALSE(keeps("java.util.List", "java.awt.List"));
  EXPECT_FALSE(keeps("LARGE", "LARGE, HUGE"));
  EXPECT_FALSE(keeps("int count", "long count"));
  EXPECT_FALSE(keeps("int total(", "@Deprecated int total("));
  EXPECT_FALSE(keeps("static final int MOST = 3;", ""));
  EXPECT_FALSE(keeps("// more", "private int count;"));
  EXPECT_FALSE(keeps("// more", "int total() { return 2; }"));
}

TEST(Outline, ATestClassMayGainAnyMember) {
  EXPECT_TRUE(keeps("// more", "@Test void more() {} static class Helper { int count; }", Additions::Any));
  EXPECT_FALSE(keeps("MOST = 3", "MOST = 4", Additions::Any));
}

}  // namespace
}  // namespace joulegate::javasource
