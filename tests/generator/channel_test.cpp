#include "generator/worker/channel.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <sys/socket.h>

namespace joulegate::generator {
namespace {

using namespace std::chrono_literals;

std::array<int, 2> socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw std::runtime_error("no sockets");
  return ends;
}

SearchReport sample_report() {
  return {.status = ClassStatus::Refreshed,
          .reason = std::string("zero\0byte", 9),
          .search_cpu_seconds = 0.1,
          .draft = {.class_name = "a.Foo", .imports = {"a.B"}, .tests = {{"adds", "", {{"f();", true}}}}},
          .cost_seeds = {"a seed"}};
}

TEST(Channel, CarriesMessagesInOrderAndNoticesTheEnd) {
  const auto [one, other] = socket_pair();
  std::optional<Channel> worker(std::in_place, Descriptor(one));
  Channel parent((Descriptor(other)));
  EXPECT_FALSE(parent.receive(0ms));
  worker->send(MessageKind::Discovery, Discovery{"first", 7});
  worker->send(MessageKind::Searched, sample_report());
  worker.reset();

  EXPECT_EQ(parent.receive(1s).value().as<Discovery>().evaluations, 7);
  const auto report = parent.receive(1s).value().as<SearchReport>();
  EXPECT_EQ(report.reason, sample_report().reason);
  EXPECT_EQ(report.search_cpu_seconds, 0.1);
  EXPECT_EQ(report.draft.tests.at(0).steps.at(0).text, "f();");
  EXPECT_EQ(report.cost_seeds.at(0), "a seed");
  EXPECT_FALSE(parent.receive(1s));
  EXPECT_TRUE(parent.is_closed());
}

TEST(Channel, ClosesOnAMessageOfAbsurdSize) {
  const auto [one, other] = socket_pair();
  const Descriptor worker(one);
  Channel parent((Descriptor(other)));
  worker.write_all("\xff\xff\xff\xff\x01");
  EXPECT_FALSE(parent.receive(1s));
  EXPECT_TRUE(parent.is_closed());
}

TEST(Channel, AMessageThatIsCutShortIsAnError) {
  Encoder encoder;
  const SearchReport report = sample_report();
  encoder(report);
  const std::string whole = encoder.take();
  EXPECT_TRUE(rc::check([&] {
    const Message cut{MessageKind::Searched,
                      whole.substr(0, *rc::gen::inRange<std::size_t>(0, whole.size()))};
    RC_ASSERT_THROWS_AS(cut.as<SearchReport>(), bytecode::FormatError);
  }));
}

}  // namespace
}  // namespace joulegate::generator
