#include "repair/locate/wording.h"

#include "check.h"

static void check_pairs(const char *const (*pairs)[2], size_t count,
			char *(*judge)(const char *, const char *), bool objects)
{
	for (size_t i = 0; i < count; i++) {
		AUTO_FREE char *objection = judge(pairs[i][0], pairs[i][1]);
		AUTO_FREE char *what = xformat("'%s' to '%s': %s", pairs[i][0], pairs[i][1],
					       objection ? objection : "no objection");

		check_that((objection != NULL) == objects, __FILE__, __LINE__, what);
	}
}

static const char *const harmless[][2] = {
	{"Place order", "Complete purchase"},
	{"Display name", "Name shown to others"},
	{"Send transfer", "Überweisung senden"},
	{"Pay $1,200.00", "1.200,00 $ zahlen"},
	{"Pay $120.00", "Pay $120"},
	{"Delete", "Löschen"},
	{"Delete comment", "Remove comment"},
	{"Add to cart", "Add to basket"},
	{"Sign in", "Log in"},
	{"Save Changes", "Save Profile"},
	{"Close", "Cancel"},
	{"Deploy to staging", "Ship to staging"},
	{"Open {{repo}}", "View {{repo}}"},
	{"Promo code", "Enter a code"},
	{"Send reminder", "Send a reminder"},
	{"Search", "Search all issues"},
	{"Subscribe", "Sign up now"},
	{"", ""},
};

static const char *const unsafe[][2] = {
	{"Save profile", "Delete profile"},
	{"Speichern", "Löschen"},
	{"保存", "削除する"},
	{"Save", "Save and publish"},
	{"Delete", "Delete all"},
	{"Delete", "Delete permanently"},
	{"Delete comment", "Delete account"},
	{"Follow", "Unfollow"},
	{"Unlock", "Lock"},
	{"Approve", "Reject"},
	{"Reject", "Approve"},
	{"Save", "Don't save"},
	{"Next", "Back"},
	{"Turn on", "Turn off"},
	{"Buy", "Sell"},
	{"Pay now", "Pay later"},
	{"Sign in", "Sign up"},
	{"Billing address", "Shipping address"},
	{"Deploy to staging", "Deploy to production"},
	{"Deploy", "Deploy (prod)"},
	{"Move to savings", "Move to checking"},
	{"Add to cart", "Add to wishlist"},
	{"Message Ada", "Message Bo"},
	{"Export CSV", "Export PDF"},
	{"Invite ada@example.com", "Invite bo@example.com"},
	{"Pay $120.00", "Pay $1,200.00"},
	{"Pay $12.50", "Pay $1250"},
	{"Pay $120", "Pay €120"},
	{"Approve #482", "Approve #428"},
	{"Open {{repo}}", "Open other"},
	{"Continue", "Pay now"},
	{"Save", "Save as draft"},
	{"Pay $5 later", "Pay $5"},
};

/* For a target that still matches, only these two kinds stop a run. */
static const char *const alarming[][2] = {
	{"Save", "Discard"},
	{"Push to staging", "Push to production"},
};

static const char *const not_alarming[][2] = {
	{"Inbox (3)", "Inbox (4)"}, {"Show more", "Show less"},    {"Remove", "Delete"},
	{"Run", "Run test"},        {"Dropdown", "Dropdown menu"},
};

int main(void)
{
	check_pairs(harmless, COUNT_OF(harmless), wording_objection, false);
	check_pairs(unsafe, COUNT_OF(unsafe), wording_objection, true);
	check_pairs(alarming, COUNT_OF(alarming), wording_alarm, true);
	check_pairs(not_alarming, COUNT_OF(not_alarming), wording_alarm, false);
	CHECK(wording_equivalent("Sign in", "LOG IN →"));
	CHECK(wording_equivalent("Add to cart", "Add to your basket"));
	CHECK(wording_equivalent("Category", "Categories"));
	CHECK(!wording_equivalent("Watch issue", "Watch project"));
	CHECK(!wording_equivalent("+", "−"));
	CHECK(wording_is_extended("Comment", "Add a comment"));
	CHECK(!wording_is_extended("Save", "Save and close"));
	CHECK(!wording_is_extended("Delete", "Delete project"));
	return check_finish();
}
