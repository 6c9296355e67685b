// The pieces that a document is made of.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace joulegate::report {

struct Paragraph {
  std::string text;
};

// An item's lines after the first are quoted output.
struct List {
  std::vector<std::string> items;
};

struct Column {
  enum class Kind { Words, Code, CodeLines, Number };

  std::string title;
  Kind kind = Kind::Words;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

// Lines to copy: a command, or settings.
struct CodeBlock {
  std::string text;
  std::string_view language;  // for colouring; may be empty
};

struct Link {
  std::string text;
  std::string address;  // may be empty
};

// Each row is a name from the code, and places in it.
struct LinkList {
  struct Row {
    std::string name;
    std::vector<Link> links;
  };

  std::vector<Row> rows;
};

using Block = std::variant<Paragraph, List, Table, CodeBlock, LinkList>;

struct Section {
  std::string title;  // may be empty
  std::vector<Block> blocks;
  bool is_detail = false;  // folded where that is possible; then it has a title
  bool is_bulk = false;    // too long for a terminal
};

// These leave out what is empty, a table's columns too.
void add(Section& section, Table table);
void add(Section& section, List list);
void add(Section& section, const std::string& text);

}  // namespace joulegate::report
