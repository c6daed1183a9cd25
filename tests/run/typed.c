#include "run/typed.h"
#include "check.h"

int main(void)
{
	CHECK(typed_arrived("Ada", "Ada", false));
	CHECK(typed_arrived("", "", false));
	CHECK(typed_arrived("2025550134", "(202) 555-0134", false));
	CHECK(typed_arrived("1250", "$1,250", false));
	CHECK(typed_arrived("two  words\n", "two\xc2\xa0words", true));

	CHECK(!typed_arrived("12.50", "1250", false));
	CHECK(!typed_arrived("INV-20310304", "INV-2031", false));
	CHECK(!typed_arrived("new", "oldnew", false));
	CHECK(!typed_arrived("ab", "ba", false));
	CHECK(!typed_arrived("ada", "ADA", false));
	CHECK(!typed_arrived("", "old", false));
	CHECK(!typed_arrived("a ", "a", false));
	return check_finish();
}
