#include "generator/testcase/recipes.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// A class, then its members. "+" marks one that changes the object, "?" one that observes it and "!" one that
// uses it up; the others make an object. "~" marks an unusual way, which must follow the usual ones, and "@"
// one that starts from the present time. In parameters, $ is a String and # an Object.
constexpr std::string_view table = R"(
java/lang/Object new()
java/lang/Boolean valueOf(Z)
java/lang/Byte valueOf(B)
java/lang/Character valueOf(C)
java/lang/Short valueOf(S)
java/lang/Integer valueOf(I)
java/lang/Long valueOf(J)
java/lang/Float valueOf(F)
java/lang/Double valueOf(D)
java/lang/Throwable ?getMessage()
java/lang/StringBuilder new() new($) ?toString()
java/lang/StringBuffer new() new($) ?toString()
java/lang/StackTraceElement new($$$I)
java/lang/ClassLoader getSystemClassLoader()
java/math/BigDecimal valueOf(JI) valueOf(J) valueOf(D) new($)
java/math/BigInteger valueOf(J) new([B)
java/math/MathContext DECIMAL32 DECIMAL64
java/util/Collection +add(#) ?size()
java/util/Map +put(##) ?keySet() ?size()
java/util/Iterator ?hasNext()
java/util/Map$Entry ?getKey() ?getValue()
java/util/ArrayList new()
java/util/LinkedHashSet new()
java/util/ArrayDeque ~new()
java/util/LinkedList ~new()
java/util/PriorityQueue ~new()
java/util/Stack ~new()
java/util/TreeSet ~new()
java/util/LinkedHashMap new()
java/util/TreeMap ~new()
java/util/IdentityHashMap ~new()
java/util/Hashtable ~new()
java/util/Properties ~new() +setProperty($$)
java/util/AbstractMap$SimpleEntry new(##)
java/util/ArrayList iterator() listIterator() stream() spliterator()
java/util/Collections enumeration(Ljava/util/Collection;) reverseOrder()
java/util/Comparator naturalOrder()
java/util/Optional empty() of(#) ?get() ?isPresent()
java/util/OptionalInt empty() of(I) ?getAsInt() ?isPresent()
java/util/OptionalLong empty() of(J) ?getAsLong() ?isPresent()
java/util/OptionalDouble empty() of(D) ?getAsDouble() ?isPresent()
java/util/stream/IntStream of([I) !toArray()
java/util/stream/LongStream of([J) !toArray()
java/util/stream/DoubleStream of([D) !toArray()
java/util/stream/Stream !toArray()
java/util/BitSet new() valueOf([B) ?toLongArray()
java/util/Random new(J)
java/util/UUID new(JJ)
java/util/Date new(J) ?getTime()
java/util/GregorianCalendar new(III) new(IIIIII)
java/util/Locale US GERMANY JAPAN ROOT ?toLanguageTag()
java/util/TimeZone getTimeZone($)
java/util/SimpleTimeZone new(I$)
java/util/Currency getInstance(Ljava/util/Locale;) ?getCurrencyCode()
java/util/StringTokenizer new($)
java/util/Scanner new($)
java/util/regex/Pattern compile($) matcher(Ljava/lang/CharSequence;) ?pattern()
java/util/concurrent/ConcurrentHashMap ~new()
java/util/concurrent/ConcurrentSkipListMap ~new()
java/util/concurrent/CopyOnWriteArrayList ~new()
java/util/concurrent/LinkedBlockingDeque ~new()
java/util/concurrent/CompletableFuture completedFuture(#) ?join() ?isCompletedExceptionally()
java/util/concurrent/CountDownLatch new(I) ?getCount()
java/util/concurrent/atomic/AtomicBoolean new(Z) ?get()
java/util/concurrent/atomic/AtomicInteger new(I) ?get()
java/util/concurrent/atomic/AtomicLong new(J) ?get()
java/util/concurrent/atomic/AtomicIntegerArray new([I)
java/util/concurrent/atomic/AtomicLongArray new([J)
java/util/concurrent/atomic/AtomicReference new(#)
java/util/concurrent/locks/ReentrantLock new()
java/util/zip/Deflater new()
java/util/zip/Inflater new()
java/util/zip/CRC32 new() ?getValue()
java/io/ByteArrayInputStream new([B) ?available()
java/io/BufferedInputStream new(Ljava/io/InputStream;)
java/io/PushbackInputStream new(Ljava/io/InputStream;I)
java/io/DataInputStream new(Ljava/io/InputStream;)
java/io/ByteArrayOutputStream new() ?toByteArray()
java/io/DataOutputStream new(Ljava/io/OutputStream;)
java/io/ObjectOutputStream new(Ljava/io/OutputStream;)
java/io/PrintStream new(Ljava/io/OutputStream;)
java/io/StringReader new($)
java/io/BufferedReader new(Ljava/io/Reader;)
java/io/PushbackReader new(Ljava/io/Reader;)
java/io/StringWriter new() ?toString()
java/io/BufferedWriter new(Ljava/io/Writer;)
java/io/PrintWriter new(Ljava/io/Writer;)
java/io/File new($) toPath()
java/nio/ByteBuffer wrap([B) ?position()
java/nio/CharBuffer wrap([C) ?position()
java/nio/IntBuffer wrap([I) ?position()
java/nio/ByteOrder BIG_ENDIAN LITTLE_ENDIAN
java/nio/charset/StandardCharsets UTF_8 ISO_8859_1 US_ASCII UTF_16 UTF_16BE UTF_16LE
java/nio/charset/Charset newEncoder() newDecoder() ?name()
java/net/URI create($) toURL()
java/net/InetAddress getByAddress($[B)
java/net/InetSocketAddress createUnresolved($I)
java/text/SimpleDateFormat new($Ljava/util/Locale;)
java/text/NumberFormat getInstance(Ljava/util/Locale;)
java/text/ParsePosition new(I) ?getIndex()
java/text/FieldPosition new(I)
java/sql/Date new(J)
java/sql/Time new(J)
java/sql/Timestamp new(J)
java/time/Instant ofEpochSecond(J) @now() @plusSeconds(J)
java/time/Duration ofSeconds(J) ofMillis(J)
java/time/Period of(III)
java/time/LocalDate ofEpochDay(J) @now() @plusDays(J) @minusYears(J)
java/time/LocalTime ofSecondOfDay(J)
java/time/LocalDateTime of(Ljava/time/LocalDate;Ljava/time/LocalTime;) @now() @plusHours(J)
java/time/OffsetDateTime of(Ljava/time/LocalDateTime;Ljava/time/ZoneOffset;)
java/time/ZonedDateTime of(Ljava/time/LocalDateTime;Ljava/time/ZoneId;)
java/time/YearMonth of(II)
java/time/Year of(I)
java/time/ZoneOffset UTC ofHours(I)
java/time/Clock fixed(Ljava/time/Instant;Ljava/time/ZoneId;)
java/time/format/DateTimeFormatter ISO_DATE ISO_DATE_TIME ISO_INSTANT
java/awt/Point new(II)
java/awt/Rectangle new(IIII)
java/awt/Dimension new(II)
java/awt/Color new(I)
java/awt/image/BufferedImage new(III)
javax/xml/namespace/QName new($$)
org/xml/sax/InputSource new(Ljava/io/Reader;)
org/xml/sax/helpers/AttributesImpl new() +addAttribute($$$$$)
com/fasterxml/jackson/databind/ObjectMapper new()
com/google/gson/Gson new()
io/micrometer/core/instrument/simple/SimpleMeterRegistry new()
org/springframework/data/domain/PageImpl new(Ljava/util/List;)
org/springframework/data/domain/Slice ?getContent()
org/springframework/data/domain/Page ?getTotalElements()
org/springframework/data/domain/PageRequest of(II)
org/springframework/data/domain/Pageable ?getPageNumber() ?getPageSize()
org/springframework/http/HttpHeaders new() +add($$) ?toSingleValueMap()
org/springframework/http/ResponseEntity ok(#) new(Lorg/springframework/http/HttpStatus;) ?getStatusCode()
org/springframework/http/ResponseEntity new(Lorg/springframework/http/HttpStatusCode;)
org/springframework/http/HttpEntity ?getBody() ?getHeaders()
org/springframework/mock/web/MockFilterChain new() ?getRequest()
org/springframework/mock/web/MockHttpServletRequest new() +addHeader($#) +setParameter($$) +setAttribute($#)
org/springframework/mock/web/MockHttpServletRequest +setMethod($) +setRequestURI($) +setServletPath($) +setPathInfo($)
org/springframework/mock/web/MockHttpServletRequest +setContextPath($) +setQueryString($) +setContentType($)
org/springframework/mock/web/MockHttpServletRequest +setContent([B) +setServerName($) +setRemoteAddr($) +setCookies([
org/springframework/mock/web/MockHttpServletRequest +setSession(L +setUserPrincipal(L
org/springframework/mock/web/MockHttpServletResponse new() ?getStatus() ?getRedirectedUrl() ?getErrorMessage()
org/springframework/mock/web/MockHttpServletResponse ?getContentAsString() ?getContentType() ?getHeaderNames()
org/springframework/mock/web/MockHttpSession new() +setAttribute($#)
org/springframework/mock/web/MockMultipartFile new($$$[B)
org/springframework/retry/support/RetryTemplate new()
org/springframework/security/core/authority/SimpleGrantedAuthority new($) ?getAuthority()
org/springframework/security/core/context/SecurityContext ?getAuthentication()
org/springframework/security/core/Authentication ?getName() ?getPrincipal() ?getCredentials() ?getAuthorities()
org/springframework/ui/ExtendedModelMap new()
org/springframework/validation/MapBindingResult new(Ljava/util/Map;$) +rejectValue($$) ?getFieldError() ?getErrorCount()
org/springframework/validation/FieldError ?getField() ?getCode()
org/springframework/web/servlet/ModelAndView new() ?getViewName() ?getModel()
org/springframework/web/servlet/view/RedirectView ?getUrl()
)";

Recipe read_member(const std::string& owner, std::string_view word) {
  Recipe recipe{.owner = owner};
  if (word.starts_with('+')) recipe.use = Recipe::Use::Change;
  if (word.starts_with('?')) recipe.use = Recipe::Use::Observe;
  if (word.starts_with('!')) recipe.use = Recipe::Use::Consume;
  recipe.is_unusual = word.starts_with('~');
  recipe.reads_clock = word.starts_with('@');
  if (recipe.use != Recipe::Use::Make || recipe.is_unusual || recipe.reads_clock) word.remove_prefix(1);
  const std::size_t open = std::min(word.find('('), word.size());
  recipe.member = word.substr(0, open) == "new" ? "<init>" : word.substr(0, open);
  recipe.parameters =
      replace_all(replace_all(word.substr(open), "$", "Ljava/lang/String;"), "#", "Ljava/lang/Object;");
  return recipe;
}

}  // namespace

std::vector<Recipe> all_recipes() {
  std::vector<Recipe> recipes;
  for (const std::string& line : split(table, '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    for (std::size_t i = 1; i < words.size(); ++i) recipes.push_back(read_member(words[0], words[i]));
  }
  return recipes;
}

std::string_view stream_to_wrap(std::string_view class_name) {
  if (class_name == "java/io/InputStream") return "java/io/ByteArrayInputStream";
  if (class_name == "java/io/OutputStream") return "java/io/ByteArrayOutputStream";
  if (class_name == "java/io/Reader") return "java/io/StringReader";
  return class_name == "java/io/Writer" ? "java/io/StringWriter" : "";
}

bool is_absurd(const Statement& call, const Test& test) {
  constexpr std::int64_t largest_scale = 20;
  if (call.input_count != 2 || !call.type->is("java/math/BigDecimal") ||
      call.operation->member->name != "valueOf")
    return false;
  const Statement& scale = test[call.inputs()[1]];
  return scale.is_call() || scale.bits < 0 || scale.bits > largest_scale;
}

bool depends_on_jdk_order(const Test& test) {
  const auto sets_property = [&](const Statement& each) {
    return each.is_call() && each.operation->has_receiver && each.input_count > 2 &&
           test[each.inputs()[0]].type->is("java/util/Properties");
  };
  return std::ranges::count_if(test, sets_property) > 1;
}

}  // namespace joulegate::generator
