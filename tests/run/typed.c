#include "run/typing/typed.h"
#include "check.h"

int main(void)
{
	CHECK(typed_arrived("Ada", "Ada", "plain"));
	CHECK(typed_arrived("", "", "plain"));
	CHECK(typed_arrived("2025550134", "(202) 555-0134", "plain"));
	CHECK(typed_arrived("1250", "$1,250", "plain"));
	CHECK(typed_arrived("two  words\n", "two\xc2\xa0words", "rich"));

	CHECK(!typed_arrived("12.50", "1250", "plain"));
	CHECK(!typed_arrived("INV-20310304", "INV-2031", "plain"));
	CHECK(!typed_arrived("new", "oldnew", "plain"));
	CHECK(!typed_arrived("ab", "ba", "plain"));
	CHECK(!typed_arrived("ada", "ADA", "plain"));
	CHECK(!typed_arrived("", "old", "plain"));
	CHECK(!typed_arrived("a ", "a", "plain"));

	CHECK(!typed_arrived("if (a) {", "if (a) {}", "code"));
	CHECK(!typed_arrived("f(", "f()", "rich"));
	CHECK(typed_arrived("03/04/2031", "3/4/2031", "segments"));
	CHECK(typed_arrived("012-345", "012345", "segments"));
	CHECK(!typed_arrived("03/14/2031", "03/14/2030", "segments"));
	CHECK(!typed_arrived("10/04/2031", "1/4/2031", "segments"));
	CHECK(typed_arrived("0.50", "0.5", "slider"));
	CHECK(!typed_arrived("5", "-5", "slider"));

	CHECK(typed_inserted("a b", "a b", "a a  b b a b"));
	CHECK(!typed_inserted("a b", "a b", "a b"));
	CHECK(typed_among("if (a) {\n  go();\n}", "if (a) {\n\tgo();\n}\n}"));
	CHECK(!typed_among("let a", "leta"));
	return check_finish();
}
