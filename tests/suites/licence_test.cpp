#include "suites/licence.hpp"

#include <gtest/gtest.h>

namespace joulegate::suites {
namespace {

TEST(LicenceComment, IsTheLeadingCommentWithItsSpacing) {
  EXPECT_EQ(licence_comment("/*\r\n * Licensed to all.\r\n */\r\n\r\npackage a;"),
            "/*\n * Licensed to all.\n */\n\n");
  EXPECT_EQ(licence_comment("/* Copyright 2020 */ package a;"), "/* Copyright 2020 */\n");
  EXPECT_EQ(licence_comment("// Shop\n// SPDX-License-Identifier: MIT\npackage a;"),
            "// Shop\n// SPDX-License-Identifier: MIT\n");
}

TEST(LicenceComment, IsNoOtherText) {
  for (const char* source : {"", "/** A cart. */ class Cart {}", "package a; /* Licence */", "/* Licence",
                             R"(/* Licence \u002a/ class Hidden {} /* */)"})
    EXPECT_EQ(licence_comment(source), "") << source;
}

}  // namespace
}  // namespace joulegate::suites
