#include "base/json.h"

#include <gtest/gtest.h>

#include <limits>

#include "base/utf8.h"

namespace ongrad {
namespace {

TEST(Json, ParsingSortsKeysAndKeepsTheLastOfEqualOnes) {
  EXPECT_EQ(Json::parse(R"({"b": [1, -2, 0.5, true, null], "a": 1, "a": {"y": "é", "x": []}})").text(),
            R"({"a":{"x":[],"y":"\u00e9"},"b":[1,-2,0.5,true,null]})");
}

TEST(Json, BuildingKeepsTheOrderAndEscapesText) {
  Json json = Json::object({{"z", 1.0}, {"a", Json::List{"\"\n", "\xff"}}});
  json.set("z", std::numeric_limits<double>::infinity());
  json.set("m", std::vector<bool>{true});
  EXPECT_EQ(json.text(), R"({"z":null,"a":["\"\n","\ufffd"],"m":[true]})");
  EXPECT_EQ(Json("é").text(Json::Encoding::kUtf8), "\"é\"");
}

TEST(Json, ANumberIsReadOnlyAsATypeThatHoldsIt) {
  const Json largest = Json::parse("18446744073709551615");
  EXPECT_EQ(largest.as<uint64_t>(), std::numeric_limits<uint64_t>::max());
  EXPECT_FALSE(largest.get<int64_t>());
  EXPECT_FALSE(Json::parse("-1").get<uint64_t>());
  EXPECT_FALSE(Json::parse("1e30").get<int64_t>());
  EXPECT_EQ(Json::parse("[1, 2.5]").as<std::vector<double>>(), (std::vector<double>{1, 2.5}));
  EXPECT_THROW(Json::parse("{}")["missing"].as<double>(), JsonError);
}

TEST(Json, BadTextIsRefused) {
  for (const char* text : {"", "{", "[1,]", "{} x", "\"\xff\"", "1e999"}) EXPECT_THROW(Json::parse(text), JsonError);
  EXPECT_NO_THROW(Json::parse(std::string(32, '[') + std::string(32, ']')));
  EXPECT_THROW(Json::parse(std::string(1'000'000, '[')), Error);
}

// The expected values are those of Python's bytes.decode(errors="replace").
TEST(Utf8, EachInvalidPartBecomesOneReplacementCharacter) {
  EXPECT_TRUE(is_utf8("a\xc2\x80\xe0\xa0\x80\xed\x9f\xbf\xf0\x90\x80\x80\xf4\x8f\xbf\xbf"));
  for (const auto& [bytes, expected] :
       {std::pair("\xc0\xaf", "��"), std::pair("\xe0\x9f\xbf", "���"), std::pair("\xed\xa0\x80", "���"),
        std::pair("\xf4\x90\x80\x80", "����"), std::pair("\xf0\x9f\x98z", "�z"), std::pair("z\xe2\x82", "z�")}) {
    EXPECT_FALSE(is_utf8(bytes));
    EXPECT_EQ(as_utf8(bytes), expected);
  }
}

}  // namespace
}  // namespace ongrad
