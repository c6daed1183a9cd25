#include "repair/locate/wording.h"

#include "check.h"
#include "repair/locate/hazards.h"

static bool is_hazard(const char *was, const char *now)
{
	AUTO_FREE char *hazard = hazard_gained(was, now);

	return hazard != NULL;
}

static void test_hazards(void)
{
	CHECK(is_hazard("Save", "Discard"));
	CHECK(is_hazard("保存", "削除する"));
	CHECK(is_hazard("Push to staging", "Push to production"));
	CHECK(!is_hazard("Remove", "Delete"));
	CHECK(!is_hazard("Close", "Cancel"));
	CHECK(!is_hazard("Run", "Run test"));
	CHECK(!is_hazard("Menu", "Dropdown menu"));
}

static void test_identifiers(void)
{
	CHECK(wording_identifiers_differ("Pay $120.00", "Pay $1,200.00"));
	CHECK(wording_identifiers_differ("Pay $12.50", "Pay $1250"));
	CHECK(wording_identifiers_differ("Pay $120", "Pay €120"));
	CHECK(wording_identifiers_differ("Approve #482", "Approve #428"));
	CHECK(wording_identifiers_differ("Open {{repo}}", "Open other"));
	CHECK(!wording_identifiers_differ("Pay $1,200.00", "1.200,00 $ zahlen"));
	CHECK(!wording_identifiers_differ("Pay $120.00", "Pay $120"));
}

static void test_words(void)
{
	CHECK(wording_is_same("Log out", "LOGOUT →"));
	CHECK(!wording_is_same("Kaufen", "Verkaufen"));
	CHECK(!wording_is_same("A to B", "B to A"));
	CHECK(!wording_is_same("+", "−"));
	CHECK(!wording_is_same("Save", ""));
	CHECK(wording_words_added("Send reminder", "Send a reminder") == 1);
	CHECK(wording_words_added("Uložit", "Uložit a zavřít") == 2);
	CHECK(wording_words_added("Watch issue", "Watch the project") == 0);
	CHECK(wording_words_added("", "Save") == 0);
}

int main(void)
{
	test_hazards();
	test_identifiers();
	test_words();
	return check_finish();
}
