// The builder's part for objects that take several fitting calls: files, and members found by reflection.
#include <algorithm>

#include "generator/search/builder.hpp"
#include "generator/testcase/files.hpp"

namespace joulegate::generator {

// The temporary folder itself, or a file in it, mostly with content.
int Builder::create_file(Cursor& cursor, const Type* type) {
  constexpr std::array names{"data.txt", "data.txt", "data.csv", "data.json", "data.xml", "other.txt", "."};
  Operations& operations = catalog_.operations();
  const std::string name = random_.pick(names);
  const int file = add_plain_call(cursor, operations.call("java/io/File", "<init>", "(Ljava/lang/String;)"),
                                  {cursor.add(text_statement(types_.string(), name))});
  const Operation* write = name != "." && random_.chance(0.7) ? file_writer(operations) : nullptr;
  if (write == nullptr && type->is("java/io/File")) return file;
  const int path = add_plain_call(cursor, operations.call("java/io/File", "toPath", "()"), {file});
  if (write != nullptr) {
    const bool takes_lines = write->inputs[1]->is("java/lang/Iterable");
    const int content =
        create(cursor, takes_lines ? types_.named("java/util/List", {types_.string()}) : types_.string(), 2);
    const int no_options = cursor.add({.kind = Statement::Kind::Array, .type = write->inputs[2]});
    add_plain_call(cursor, write, {path, content, no_options});
  }
  return type->is("java/io/File") ? file : path;
}

// Something like Foo.class.getMethod("bar", int.class), for a public member. Those of the JDK come and go.
int Builder::create_member(Cursor& cursor, const Type* type) {
  const Type* raw_class = types_.named("java/lang/Class");
  std::vector<const Type*> owners = catalog_.class_literals(raw_class);
  std::erase_if(owners, [&](const Type* owner) {
    return !owner->is_class() || types_.classes().is_in_jdk(owner->name);
  });
  // An aspect or an interceptor is about the members that have its annotation.
  const bool wants_annotation = !catalog_.annotated_classes().empty() && random_.chance(0.8);
  if (wants_annotation) owners = catalog_.annotated_classes();
  if (owners.empty()) return no_value;
  const Type* owner = random_.pick(owners);
  const bytecode::ClassFile* file = types_.classes().try_find(owner->name);
  const bool is_field = type->name.ends_with("Field");
  const bool is_constructor = type->name.ends_with("Constructor");
  if (file == nullptr || (is_field ? file->fields : file->methods).empty()) return no_value;
  const bytecode::Member* member = nullptr;
  for (int draw = 0; draw < 8 && member == nullptr; ++draw) {
    member = &random_.pick(is_field ? file->fields : file->methods);
    if (!member->has(bytecode::access::Public) || member->name.starts_with('<') != is_constructor ||
        (wants_annotation && member->attribute("RuntimeVisibleAnnotations") == nullptr && draw < 6))
      member = nullptr;
  }
  if (member == nullptr) return no_value;
  const auto parameters =
      is_field ? std::vector<const Type*>{} : types_.parse_method(member->descriptor).parameters;
  const auto is_nameable = [&](const Type* parameter) { return catalog_.operations().can_name(parameter); };
  if (parameters.size() > 6 || !std::ranges::all_of(parameters, is_nameable)) return no_value;

  const bytecode::ClassFile& class_class = *types_.classes().try_find(raw_class->name);
  const std::string getter = "get" + type->name.substr(type->name.rfind('/') + 1);
  const auto method = std::ranges::find(class_class.methods, getter, &bytecode::Member::name);
  const Operation* operation = catalog_.operations().call(raw_class, {&class_class, &*method});
  Statement call{.kind = Statement::Kind::Call, .type = operation->result, .operation = operation};
  call.add_input(cursor.add(class_literal(raw_class, owner)));
  if (!is_constructor) call.add_input(cursor.add(text_statement(types_.string(), member->name)));
  if (!is_field) {
    Statement array{.kind = Statement::Kind::Array, .type = types_.array_of(raw_class)};
    for (const Type* parameter : parameters) array.add_input(cursor.add(class_literal(raw_class, parameter)));
    call.add_input(cursor.add(std::move(array)));
  }
  return cursor.add(std::move(call));
}

}  // namespace joulegate::generator
