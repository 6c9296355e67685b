#include "generator/executor/invoker.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "generator/goals/stand_in_class.hpp"

namespace joulegate::generator {
namespace {

using Kind = Operation::Kind;

// JNI has a function of each kind for every type.
// clang-format off
#define JOULEGATE_EACH_PRIMITIVE(CASE) \
  CASE('Z', z, Boolean) CASE('B', b, Byte) CASE('C', c, Char) CASE('S', s, Short) \
  CASE('I', i, Int) CASE('J', j, Long) CASE('F', f, Float) CASE('D', d, Double)
#define JOULEGATE_EACH_TYPE(CASE) JOULEGATE_EACH_PRIMITIVE(CASE) CASE('L', l, Object)
// clang-format on

jvalue call_method(JNIEnv* env, char sort, jmethodID method, const jvalue* inputs) {
  jvalue result{};
  switch (sort) {
#define JOULEGATE_CASE(letter, slot, Name) \
  case letter: result.slot = env->Call##Name##MethodA(inputs->l, method, inputs + 1); break;
    JOULEGATE_EACH_TYPE(JOULEGATE_CASE)
#undef JOULEGATE_CASE
    default: env->CallVoidMethodA(inputs->l, method, inputs + 1);
  }
  return result;
}

jvalue call_static(JNIEnv* env, char sort, jclass owner, jmethodID method, const jvalue* inputs) {
  jvalue result{};
  switch (sort) {
#define JOULEGATE_CASE(letter, slot, Name) \
  case letter: result.slot = env->CallStatic##Name##MethodA(owner, method, inputs); break;
    JOULEGATE_EACH_TYPE(JOULEGATE_CASE)
#undef JOULEGATE_CASE
    default: env->CallStaticVoidMethodA(owner, method, inputs);
  }
  return result;
}

jvalue access_field(JNIEnv* env, const Operation& operation, jclass owner, jfieldID field,
                    const jvalue* inputs) {
  jvalue result{};
  switch (operation.kind == Kind::SetField ? operation.inputs[1]->sort() : operation.result->sort()) {
#define JOULEGATE_CASE(letter, slot, Name)                                                          \
  case letter:                                                                                      \
    if (operation.kind == Kind::GetStatic) result.slot = env->GetStatic##Name##Field(owner, field); \
    if (operation.kind == Kind::GetField) result.slot = env->Get##Name##Field(inputs->l, field);    \
    if (operation.kind == Kind::SetField) env->Set##Name##Field(inputs->l, field, inputs[1].slot);  \
    break;
    JOULEGATE_EACH_TYPE(JOULEGATE_CASE)
#undef JOULEGATE_CASE
    default: break;
  }
  return result;
}

template <typename Element>
void fill(JNIEnv* env, jarray array, char sort, const Items& items, Element jvalue::* slot) {
  if (array == nullptr || items.empty()) return;
  auto* elements = static_cast<Element*>(env->GetPrimitiveArrayCritical(array, nullptr));
  for (std::size_t i = 0; i < items.size(); ++i) elements[i] = to_jvalue(sort, items[i]).*slot;
  env->ReleasePrimitiveArrayCritical(array, elements, 0);
}

}  // namespace

jvalue to_jvalue(char sort, std::int64_t bits) {
  jvalue value{};
  switch (sort) {
#define JOULEGATE_CASE(letter, slot, Name)                                                            \
  case letter:                                                                                        \
    value.slot = is_floating(letter) ? static_cast<decltype(value.slot)>(std::bit_cast<double>(bits)) \
                                     : static_cast<decltype(value.slot)>(bits);                       \
    break;
    JOULEGATE_EACH_PRIMITIVE(JOULEGATE_CASE)
#undef JOULEGATE_CASE
    default: break;
  }
  return value;
}

std::int64_t to_bits(char sort, jvalue value) {
  if (is_floating(sort)) {
    const double real = sort == 'F' ? value.f : value.d;
    return std::bit_cast<std::int64_t>(std::isnan(real) ? std::nan("") : real);
  }
  if (sort == 'Z') return value.z;
  if (sort == 'C') return value.c;
  return sort == 'B' ? value.b : sort == 'S' ? value.s : sort == 'I' ? value.i : value.j;
}

const Invoker::Link& Invoker::link(const Operation& operation) {
  if (static_cast<std::size_t>(operation.id) >= links_.size()) links_.resize(operation.id + 1);
  Link& link = links_[operation.id];
  if (std::exchange(link.is_tried, true)) return link;
  if (operation.makes_file()) {
    link.owner = scratch_;
    link.method = jvm_.static_method(scratch_, "file", "(Ljava/lang/String;)Ljava/io/File;");
    return link;
  }
  jclass owner = operation.kind == Kind::StandIn   ? loader_.stand_in(operation)
                 : operation.kind == Kind::Mock    ? loader_.mock(operation.through)
                 : operation.kind == Kind::Fixture ? scratch_
                                                   : loader_.find(operation.through);
  if (owner == nullptr) return link;
  const char* name = operation.member->name.c_str();
  const char* descriptor = operation.member->descriptor.c_str();
  switch (operation.kind) {
    case Kind::StandIn:
      link.method = env_->GetMethodID(owner, name, stand_in_constructor(operation).c_str());
      break;
    case Kind::Constructor:
    case Kind::Element:
    case Kind::Method: link.method = env_->GetMethodID(owner, name, descriptor); break;
    case Kind::StaticMethod: link.method = env_->GetStaticMethodID(owner, name, descriptor); break;
    case Kind::GetStatic: link.field = env_->GetStaticFieldID(owner, name, descriptor); break;
    case Kind::GetField:
    case Kind::SetField: link.field = env_->GetFieldID(owner, name, descriptor); break;
    default: break;
  }
  if (jvm_.clear_exception()) return link;
  if (operation.needs_cast()) link.promised = loader_.find(operation.result);
  if (!operation.needs_cast() || link.promised != nullptr) link.owner = owner;
  return link;
}

jvalue Invoker::invoke_derived(const Operation& operation, const Link& target, const jvalue* inputs) {
  switch (operation.kind) {
    case Kind::Fixture: return fields_[operation.index];
    case Kind::Mock: return {.l = mocks_.make(target.owner)};
    case Kind::DirectExecutor: return {.l = mocks_.direct_executor()};
    case Kind::Element: break;
    default: return {.l = mocks_.apply(operation, inputs)};
  }
  const jvalue place =
      operation.name.empty() ? jvalue{.i = operation.index} : jvalue{.l = jvm_.new_string(operation.name)};
  return {.l = env_->CallObjectMethodA(inputs->l, target.method, &place)};
}

bool Invoker::invoke(const Operation& operation, const jvalue* inputs, jvalue& result) {
  const Link& target = link(operation);
  if (target.owner == nullptr) return false;
  if (operation.kind == Kind::Method) {
    result = call_method(env_, operation.result->sort(), target.method, inputs);
  } else if (operation.kind > Kind::StandIn) {
    result = invoke_derived(operation, target, inputs);
  } else if (operation.kind == Kind::StaticMethod || target.owner == scratch_) {
    has_used_scratch_ |= target.owner == scratch_;
    result = call_static(env_, operation.result->sort(), target.owner, target.method, inputs);
  } else if (target.method != nullptr) {
    result.l = env_->NewObjectA(target.owner, target.method, inputs);
  } else {
    result = access_field(env_, operation, target.owner, target.field, inputs);
  }
  return target.promised == nullptr || env_->ExceptionCheck() == JNI_TRUE ||
         env_->IsInstanceOf(result.l, target.promised) == JNI_TRUE;
}

bool Invoker::is_in_temporary_folder(jobject place) {
  jmethodID holds = jvm_.static_method(scratch_, "holds", "(Ljava/lang/Object;)Z");
  const bool is_inside = env_->CallStaticBooleanMethod(scratch_, holds, place) == JNI_TRUE;
  return !jvm_.clear_exception() && is_inside;
}

void Invoker::empty_temporary_folder() {
  if (!std::exchange(has_used_scratch_, false)) return;
  env_->CallStaticVoidMethod(scratch_, jvm_.static_method(scratch_, "empty", "()V"));
  jvm_.clear_exception();
}

jobject Invoker::new_text(const Items& items) {
  characters_.assign(items.begin(), items.end());
  characters_.push_back(0);  // so that there is an address
  return env_->NewString(characters_.data(), static_cast<jsize>(items.size()));
}

jobject Invoker::new_numbers(char sort, const Items& items) {
  jarray array = nullptr;
  switch (sort) {
#define JOULEGATE_CASE(letter, slot, Name)                            \
  case letter:                                                        \
    array = env_->New##Name##Array(static_cast<jsize>(items.size())); \
    fill(env_, array, sort, items, &jvalue::slot);                    \
    break;
    JOULEGATE_EACH_PRIMITIVE(JOULEGATE_CASE)
#undef JOULEGATE_CASE
    default: break;
  }
  return array;
}

bool Invoker::execute(const Statement& statement, std::span<const jvalue> values, jvalue& result) {
  result = {};
  switch (statement.kind) {
    case Statement::Kind::Null: return true;
    case Statement::Kind::Number: result = to_jvalue(statement.type->sort(), statement.bits); return true;
    case Statement::Kind::Text: return (result.l = new_text(*statement.items)) != nullptr;
    case Statement::Kind::NumberArray:
      return (result.l = new_numbers(statement.type->element()->sort(), *statement.items)) != nullptr;
    case Statement::Kind::ClassLiteral: return (result.l = loader_.find(statement.literal)) != nullptr;
    case Statement::Kind::Array: {
      jclass element = loader_.find(statement.type->element());
      jobjectArray array =
          element != nullptr ? env_->NewObjectArray(statement.input_count, element, nullptr) : nullptr;
      for (int i = 0; array != nullptr && i < statement.input_count && env_->ExceptionCheck() == JNI_FALSE;
           ++i) {
        env_->SetObjectArrayElement(array, i, values[statement.inputs()[i]].l);
      }
      return (result.l = array) != nullptr;
    }
    case Statement::Kind::Call: break;
  }
  std::array<jvalue, max_inputs + 1> inputs;
  for (int i = 0; i < statement.input_count; ++i) inputs[i] = values[statement.inputs()[i]];
  return invoke(*statement.operation, inputs.data(), result);
}

}  // namespace joulegate::generator
