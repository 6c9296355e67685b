#include "generator/costs/pattern_variation.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t longest_sample = 400, most_grown_alone = 5;

bool holds_text(const Statement& statement) {
  return statement.kind == Statement::Kind::Text ||
         (statement.kind == Statement::Kind::NumberArray &&
          (item_sort(statement) == 'B' || item_sort(statement) == 'C'));
}

bool is_adder(const Operation* operation) {
  return operation->kind == Operation::Kind::Method && operation->inputs.size() > 1 &&
         starts_with_one_of(operation->member->name,
                            {"add", "put", "append", "push", "offer", "insert", "register", "write"});
}

bool adds_an_item(const Statement& statement) { return statement.is_call() && is_adder(statement.operation); }

void reshape(Pattern& pattern, int position, TextShape shape) {
  if (pattern.test[position].kind == Statement::Kind::NumberArray) {
    for (std::int64_t& item : shape.text) item = narrowed(item_sort(pattern.test[position]), item);
  }
  pattern.test[position].items = std::make_shared<const Items>(std::move(shape.text));
  pattern.growths[position] = shape.growth;
}

// Those outside the loops, but for the names of files.
std::vector<int> free_texts(Pattern& pattern, Types& types) {
  std::vector<int> positions;
  for (const PatternStep& step : steps_of(pattern, types)) {
    const auto names_file = [&](const Statement& user) {
      return user.is_call() && user.operation->makes_file() && user.inputs()[0] == step.position;
    };
    if (holds_text(pattern.test[step.position]) && std::ranges::none_of(pattern.test, names_file))
      positions.push_back(step.position);
  }
  return positions;
}

}  // namespace

PatternVariation::PatternVariation(Builder& builder, Variation& variation,
                                   const std::vector<std::u16string>& samples, Random& random)
    : builder_(builder), variation_(variation), random_(random) {
  for (const std::u16string& text : samples) {
    if (text.size() > 1 && text.size() <= longest_sample) samples_.emplace_back(text.begin(), text.end());
  }
}

void PatternVariation::fill_if_empty(Test& test, int position) {
  const Statement statement = test[position];
  if (statement.kind == Statement::Kind::Array && statement.input_count == 0 &&
      !statement.type->element()->name.starts_with("java/nio/")) {
    Cursor cursor{test, position};
    const int item = builder_.create(cursor, statement.type->element(), 2);
    if (item != no_value) test[cursor.position].add_input(item);
  }
  const auto fills_it = [&](const Statement& call) {
    return adds_an_item(call) && call.inputs()[0] == position;
  };
  if (!statement.is(Operation::Kind::Constructor) || !statement.type->name.starts_with("java/util/") ||
      std::ranges::any_of(test, fills_it))
    return;
  Cursor cursor{test, position + 1};
  if (const Operation* adder = builder_.pick(builder_.catalog().modifiers(statement.type)))
    builder_.add_call(cursor, *adder, 2, position);
}

Pattern PatternVariation::with_grown_containers(const Test& test) {
  Test filled = test;
  for (int i = length(test) - 1; i >= 0; --i) fill_if_empty(filled, i);
  Pattern pattern(with_own_literals(filled));
  std::set<int> receivers;
  std::vector<bool> is_inner(pattern.test.size());
  // From the end, as what a loop makes in each round stays small.
  for (int i = length(pattern.test) - 1; i >= 0; --i) {
    const Statement& statement = pattern.test[i];
    if (is_inner[i]) continue;
    if (statement.kind == Statement::Kind::Array || statement.kind == Statement::Kind::NumberArray)
      pattern.growths[i].kind = Growth::Kind::Array;
    if (adds_an_item(statement) && i + 1 < length(pattern.test) &&
        receivers.insert(statement.inputs()[0]).second)
      pattern.growths[i].kind = Growth::Kind::Repeat;
    if (!pattern.is_loop(i)) continue;
    for (const PatternStep& step : steps_of(pattern, builder_.catalog().types())) {
      for (const int member : step.body) is_inner[member] = true;
    }
  }
  return pattern;
}

std::vector<Pattern> PatternVariation::ordinary(const Test& test) {
  Pattern own = with_grown_containers(test);
  Pattern prose = own;
  const std::vector<int> texts = free_texts(own, builder_.catalog().types());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (!own.growths[texts[i]].grows()) own.growths[texts[i]].kind = Growth::Kind::Text;
    reshape(prose, texts[i], shapes_[i % 2]);
  }
  std::vector<Pattern> patterns{Pattern(with_own_literals(test)), own};
  if (!texts.empty()) patterns.push_back(prose);
  std::vector<int> grown;
  for (int i = 0; i < length(own.test); ++i) {
    if (own.growths[i].grows()) grown.push_back(i);
  }
  for (std::size_t i = 0; grown.size() > 1 && i < std::min(grown.size(), most_grown_alone); ++i) {
    const int position = grown[i];
    Pattern& alone = patterns.emplace_back(own.test);
    alone.test[position] = prose.test[position];
    alone.growths[position] = prose.growths[position];
  }
  return patterns;
}

std::vector<Pattern> PatternVariation::unusual(const Test& test) {
  std::vector<Pattern> patterns;
  const auto add_if_it_fits = [&](Pattern pattern, int position, const Growth& growth) {
    pattern.growths[position] = growth;
    steps_of(pattern, builder_.catalog().types());
    if (pattern.growths[position].grows()) patterns.push_back(std::move(pattern));
  };
  const Pattern plain(with_own_literals(test));
  for (int i = 0; i < length(plain.test); ++i) {
    add_if_it_fits(plain, i, {.kind = Growth::Kind::Number});
    for (int input = 0; plain.test[i].is_call() && input < plain.test[i].input_count; ++input) {
      for (const Growth::Kind kind : {Growth::Kind::Feed, Growth::Kind::Nest})
        add_if_it_fits(plain, i, {.kind = kind, .input = input});
    }
  }
  Pattern filled = with_grown_containers(test);
  for (const bool alternates : {false, true})
    add_if_it_fits(filled, length(filled.test) - 1, {.kind = Growth::Kind::Repeat, .alternates = alternates});
  for (const Order order : {Order::Ascending, Order::Descending, Order::Same}) {
    for (Growth& growth : filled.growths) growth.order = order;
    if (std::ranges::any_of(filled.growths, &Growth::grows)) patterns.push_back(filled);
  }
  // Offsets and lengths, which go with the size of an array.
  filled = with_grown_containers(test);
  for (const int input : filled.test.back().inputs())
    add_if_it_fits(filled, input, {.kind = Growth::Kind::Number});
  return patterns;
}

std::vector<Pattern> PatternVariation::reshaped(const Test& test) {
  Pattern plain(with_own_literals(test));
  std::vector<int> texts = free_texts(plain, builder_.catalog().types());
  std::erase_if(texts, [&](int position) {
    return std::ranges::none_of(plain.test, [&](const Statement& user) {
      const std::ptrdiff_t input = std::ranges::find(user.inputs(), position) - user.inputs().begin();
      return input < user.input_count &&
             reshaped_.emplace(user.operation, input, test.back().operation).second;
    });
  });
  std::vector<Pattern> patterns;
  for (const int position : texts) {
    for (const TextShape& shape : shapes_) reshape(patterns.emplace_back(plain), position, shape);
  }
  return patterns;
}

std::vector<int> PatternVariation::own_objects(const Test& test) {
  constexpr std::size_t most_objects = 2;
  std::vector<int> objects;
  for (const int input : test.back().inputs()) {
    const Statement& made = test[input];
    if (made.is_call() && made.type->is_class() && !made.is_mock() && objects.size() < most_objects &&
        !builder_.catalog().types().classes().is_in_jdk(made.type->name))
      objects.push_back(input);
  }
  return objects;
}

std::vector<Pattern> PatternVariation::filled(const Test& test) {
  constexpr std::size_t most_adders = 10;
  std::vector<Pattern> patterns;
  for (const int object : own_objects(test)) {
    OperationList adders;
    std::ranges::copy_if(builder_.catalog().modifiers(test[object].type), std::back_inserter(adders),
                         is_adder);
    random_.shuffle(adders);
    adders.resize(std::min(adders.size(), most_adders));
    for (const Operation* adder : adders) {
      Test longer = test;
      Cursor cursor{longer, length(test) - 1};
      const int added = builder_.add_call(cursor, *adder, 1, object);
      if (added == no_value) continue;
      using enum Growth::Kind;
      for (const Growth& growth : {Growth{Repeat}, Growth{Feed}, Growth{.kind = Nest, .input = 1}}) {
        Pattern pattern(longer);
        pattern.growths[added] = growth;
        steps_of(pattern, builder_.catalog().types());
        if (pattern.growths[added].grows()) patterns.push_back(std::move(pattern));
      }
    }
  }
  return patterns;
}

std::vector<Test> PatternVariation::parsed(const Test& test) {
  constexpr std::size_t most_parsers = 4;
  std::vector<Test> tests;
  for (const int object : own_objects(test)) {
    OperationList parsers = builder_.catalog().producers(test[object].type);
    std::erase_if(parsers, [](const Operation* producer) {
      return producer->kind != Operation::Kind::StaticMethod || producer->inputs.empty() ||
             !(producer->inputs[0]->is("java/lang/String") ||
               producer->inputs[0]->is("java/lang/CharSequence"));
    });
    std::ranges::stable_sort(parsers, {}, [](const Operation* parser) { return parser->inputs.size(); });
    parsers.resize(std::min(parsers.size(), most_parsers));
    for (const Operation* parser : parsers) {
      Test other = test;
      Cursor cursor{other, length(test) - 1};
      const int made = builder_.add_call(cursor, *parser, 1);
      if (made == no_value) continue;
      std::ranges::replace(other.back().inputs(), object, made);
      tests.push_back(slice_for(other, length(other) - 1));
    }
  }
  return tests;
}

void PatternVariation::choose_spans(const Items& text, Growth& growth) {
  const int size = static_cast<int>(text.size());
  const auto is_in_word = [&](int place) {
    return text[place] > 0 && text[place] < 128 && std::isalnum(static_cast<int>(text[place])) != 0;
  };
  std::vector<int> cuts{0, size};
  for (int place = 1; place < size; ++place) {
    if (!is_in_word(place - 1) || !is_in_word(place) || random_.chance(0.1)) cuts.push_back(place);
  }
  std::array<int, 4> chosen{};
  for (int& cut : chosen) cut = random_.pick(cuts);
  const bool nests = random_.chance(0.2);
  std::sort(chosen.begin(), chosen.begin() + (nests ? 4 : 2));
  growth.unit = random_.chance(0.2) ? Span{0, size} : Span{chosen[0], chosen[1]};
  if (random_.chance(0.2)) growth.unit.end = growth.unit.begin + 1;
  growth.closing = nests ? Span{chosen[2], chosen[3]} : Span{};
  growth.number_at = random_.chance(0.3) ? random_.between(growth.unit.begin, growth.unit.end) : -1;
}

void PatternVariation::grow_somehow(Pattern& pattern, int position) {
  using enum Growth::Kind;
  const Statement& statement = pattern.test[position];
  Growth& growth = pattern.growths[position];
  if (holds_text(statement) && (statement.kind == Statement::Kind::Text || random_.chance(0.6))) {
    if (random_.chance(0.3)) return reshape(pattern, position, random_.pick(shapes_));
    if (!samples_.empty() && random_.chance(0.4)) reshape(pattern, position, {random_.pick(samples_)});
    growth.kind = Text;
    return choose_spans(*statement.items, growth);
  }
  growth.order =
      static_cast<Order>(random_.chance(0.4) ? 0 : random_.between(1, static_cast<int>(Order::Same)));
  growth.input = random_.below(statement.input_count);
  growth.alternates = random_.chance(0.2);
  growth.kind = statement.kind == Statement::Kind::Number ? Number
                : !statement.is_call()                    ? Array
                                       : random_.pick(std::array{Repeat, Repeat, Feed, Nest});
}

// So that two inputs are equal, or nearly so.
void PatternVariation::copy_from_another(Pattern& pattern, int position) {
  for (int draw = 0; draw < 8; ++draw) {
    const int other = random_.below(pattern.test.size());
    if (other == position || !pattern.test[other].is_literal() ||
        pattern.test[other].type != pattern.test[position].type || !pattern.test[position].is_literal())
      continue;
    pattern.test[position] = pattern.test[other];
    pattern.growths[position] = pattern.growths[other];
    return;
  }
}

// Texts have the most to choose from.
int PatternVariation::pick_statement(const Pattern& pattern) {
  int position = random_.below(pattern.test.size());
  for (int draw = 0; draw < 2 && !pattern.test[position].items && !pattern.growths[position].grows();
       ++draw) {
    if (random_.chance(0.6)) position = random_.below(pattern.test.size());
  }
  return position;
}

void PatternVariation::change_growth(Pattern& pattern) {
  do {
    const int position = pick_statement(pattern);
    Growth& growth = pattern.growths[position];
    const int choice = random_.below(100);
    if (choice < 50) {
      grow_somehow(pattern, position);
    } else if (choice < 75) {
      variation_.mutate_values(pattern.test);
    } else if (choice < 83) {
      copy_from_another(pattern, position);
    } else if (choice < 90) {
      growth.divisor = random_.pick(std::array{1, 1, 2, 4});
    } else {
      growth = {.is_fixed = !growth.is_fixed && !growth.grows()};
    }
  } while (random_.chance(0.35));
}

void PatternVariation::change_calls(Pattern& pattern) {
  Test test = pattern.test;
  const int object = random_.below(test.size());
  const Operation* modifier = test[object].is_call() && !test[object].is_mock() && random_.chance(0.35)
                                  ? builder_.pick(builder_.catalog().modifiers(test[object].type))
                                  : nullptr;
  Cursor cursor{test, random_.between(object + 1, length(test))};
  const int added = modifier != nullptr ? builder_.add_call(cursor, *modifier, 1, object) : no_value;
  if (added == no_value) variation_.mutate(test);
  pattern = pattern.with_test(std::move(test));
  if (added != no_value) pattern.growths[added] = {.kind = Growth::Kind::Repeat};
}

}  // namespace joulegate::generator
