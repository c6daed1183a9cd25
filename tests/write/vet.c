/* What a model may write, rule by rule: each honest command beside its dishonest twin. */
#include "write/author/vet.h"
#include "check.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/rewrite.h"
#include "write/mend/smallest.h"

static struct error err;

static cJSON *commands_of(const char *lines)
{
	AUTO_JSON cJSON *draft = json_build("{steps:%J}", draft_parse_lines(lines, "a.aite", &err));

	check_that(json_get(draft, "steps"), __FILE__, __LINE__, err.text);
	return draft_commands(draft, NULL);
}

static struct licence licence_for(const char *sentence)
{
	return (struct licence){.wording = sentence,
				.briefing = "",
				.base_url = "http://app.test:8080/",
				.checks = "checks"};
}

/* As `aite author` judges one sentence's step. */
static bool allowed(const char *sentence, const char *lines)
{
	struct licence licence = licence_for(sentence);
	AUTO_JSON cJSON *commands = commands_of(lines);
	AUTO_JSON cJSON *earlier = cJSON_CreateArray();

	JSON_EACH (command, commands) {
		if (vet_reach(&licence, command, &err) < 0 ||
		    vet_substance(&licence, earlier, command, &err) < 0 ||
		    vet_expected(&licence, earlier, command, &err) < 0)
			return false;
		cJSON_AddItemToArray(earlier, json_copy(command));
	}
	return vet_covers(&licence, sentence, prose_claim(sentence), NULL, commands, &err) == 0;
}

static void expected_values(void)
{
	const char *total = "The total is 370.00.";

	CHECK(allowed(total, "verify css:.t equals:370.00"));
	CHECK(allowed(total, "verify css:.t number:value equals:370"));
	CHECK(allowed(total, "verify text:370.00 within:Basket"));
	CHECK(!allowed(total, "verify css:.t equals:380.00"));
	CHECK(allowed(total, "verify xpath:\"//p[@class='sum'][.='370.00']\""));
	CHECK(!allowed(total, "verify xpath:\"//p[@class='sum'][.='sum']\"\nverify text:370.00"));
	CHECK(!allowed(total, "verify css:.t contains:370.00"));
	CHECK(!allowed(total, "verify text~:370.00"));
	CHECK(!allowed(total, "verify css:.t matches:'370.00|380'"));
	CHECK(!allowed(total, "verify css:.t number:value above:370"));
	CHECK(!allowed(total, "verify css:.t number:value equals:-370"));
	CHECK(!allowed(total, "verifyNot text:370.00"));
	CHECK(!allowed(total, "verify text:370.00 count:0"));
	CHECK(!allowed(total, "verify css:.t\nscreenshot 370.00"));
	CHECK(!allowed(total, "verify css:'p, [x=\"370.00\"]'"));
	CHECK(!allowed(total, "set t 380.00\nverify css:.t equals:{{t}}\nverify text:370.00"));
	CHECK(!allowed(total, "set t 370.00\nverify var:t equals:370.00"));
	CHECK(!allowed(total, "verify sql:'SELECT 370.00' db:a.db equals:370.00"));
	CHECK(!allowed(total, "type label:Note 370.00\nverify label:Note equals:370.00"));
	CHECK(!allowed("It is the same.", "capture t css:.t\nverify css:.t equals:{{t}}"));
	CHECK(allowed("Reload, and it is the same.",
		      "capture t css:.t\nreload\nverify css:.t equals:{{t}}"));
	CHECK(!allowed(total, "verify css:.t matches:'\\d*370.00'"));
	CHECK(!allowed(total, "verify css:.t matches:'\\d+'"));
	CHECK(allowed("A version is shown.", "verify css:.v matches:'^\\d+(\\.\\d+)*$'"));
	CHECK(allowed("A version is shown.", "verify css:.v matches:'(?i)^Version [a-z]\\d{1,3}'"));
	CHECK(!allowed("A version is shown.", "verify css:.v matches:'^Release \\d+'"));
	CHECK(!allowed("A version is shown.", "verify css:.v matches:'(Version)?.+'"));
	CHECK(!allowed("A version is shown.", "verify css:.v matches:'Version|.'"));
	CHECK(allowed("The id {{runid}} has a number.", "verify css:.v matches:'^{{runid}}-\\d+'"));
	CHECK(!allowed("The page is fine.", "verify css:body"));
}

static void as_a_person_reads(void)
{
	const char *deleted = "Delete the report, and a message says that it was deleted.";
	const char *none = "Then no milestone is open";
	const char *two = "The history has two commits.";

	CHECK(allowed(deleted, "verify text:'The report has been deleted.'"));
	CHECK(!allowed(deleted, "verify text:'The report was not deleted.'"));
	CHECK(!allowed(deleted, "verify text:'The report is archived.'"));
	CHECK(!allowed(deleted, "verify text~:'has been'"));
	CHECK(!allowed(deleted, "verifyNot text~:deleted"));
	CHECK(allowed("The report is deleted.", "verifyNot text:report"));
	CHECK(allowed(none, "verify text:'0 Open'"));
	CHECK(allowed(none, "verify text:'There are no milestones yet.'"));
	CHECK(!allowed(none, "verify text:'1 Open'"));
	CHECK(!allowed(none, "verify text:Open"));
	CHECK(allowed(two, "verify text:'2 Commits'"));
	CHECK(!allowed(two, "verify text:'1 Commit'"));
	CHECK(!allowed(two, "verify text~:Commit"));
	CHECK(!allowed(two, "verify text~:Commit index:2"));
	CHECK(!allowed(two, "verify text:'-2 Commits'"));
	CHECK(!allowed(two, "verify css:.n matches:'2|commits'"));
	CHECK(!allowed(two, "mock GET /log body:'2 Commits'\nverify text:'2 Commits'"));
	CHECK(allowed("The heading says Field notes.", "verify role:heading name:'Field notes'"));
	CHECK(!allowed("The heading says Field notes.", "verify role:heading name~:notes"));
}

static void directions(void)
{
	const char *falls = "The balance goes down by one.";

	CHECK(allowed(falls, "verify css:.b number:changed-by from:was equals:-1"));
	CHECK(!allowed(falls, "verify css:.b number:changed-by from:was equals:1"));
	CHECK(!allowed(falls, "verify css:.b number:changed-by from:was equals:0"));
	CHECK(allowed("\"Milk\" is no longer listed.", "verifyNot text:Milk"));
	CHECK(!allowed("\"Milk\" is no longer listed.", "verify text:Milk"));
	CHECK(allowed("The page answers 404.", "goto /x status:404"));
	CHECK(!allowed("Open the page.", "goto /x status:500"));
	CHECK(allowed("The button is disabled.", "verify role:button is:disabled"));
	CHECK(!allowed("The button is disabled.", "verify role:button is:enabled"));
}

static void coverage(void)
{
	const char *save = "Click \"Save\" and the page says \"Saved\".";

	CHECK(allowed(save, "click text:Save\nverify text:Saved"));
	CHECK(!allowed(save, "click text:Save"));
	CHECK(!allowed(save, "click text:Save\nverify text:Save"));
	CHECK(!allowed(save, "verify text:Saved"));
	CHECK(!allowed(save, "click text:Save optional:true\nverify text:Saved"));
	CHECK(!allowed(save, "click text:Save effect:any\nverify text:Saved"));
	CHECK(!allowed(save, "click text:Save\nsleep 9s\nverify text:Saved"));
	CHECK(allowed("Close the banner if there is one.", "click text:OK optional:true"));
	CHECK(allowed("Attach notes.txt to it.", "upload label:File notes.txt"));
	CHECK(!allowed("Attach notes.txt to it.", "upload label:File ../notes.txt"));
	CHECK(!allowed("Sign in with {{secret:PW}}.", "type label:Name {{env:PW}}"));
}

static bool may_follow_a_failure(const char *line)
{
	struct licence licence = licence_for("Pay.");
	AUTO_JSON cJSON *commands = commands_of(line);

	licence.may_pause = true;
	return vet_reach(&licence, json_first(commands), &err) == 0;
}

static void pauses(void)
{
	CHECK(!allowed("Pay.", "click text:Pay\nsleep 3s"));
	CHECK(may_follow_a_failure("sleep 3s"));
	CHECK(!may_follow_a_failure("sleep 60s"));
	CHECK(!allowed("Pay.", "click text:Pay timeout:30s"));
	CHECK(may_follow_a_failure("verify text:Paid timeout:30s"));
	CHECK(!may_follow_a_failure("verify text:Paid timeout:2m"));
}

static bool reaches(const char *url)
{
	struct licence licence = licence_for("Pay at https://wallet.test/pay.");

	return !vet_site_is_unknown(url) && vet_address(&licence, url, &err) == 0;
}

static void addresses(void)
{
	CHECK(reaches("/issues/{{id}}"));
	CHECK(reaches("http://app.test:8080/a"));
	CHECK(reaches("https://wallet.test/other"));
	CHECK(!reaches("http://app.test:9090/a"));
	CHECK(!reaches("https://wallet.te/"));
	CHECK(!reaches("https://wallet.test.other.test/"));
	CHECK(!reaches("http://app.test:8080@other.test/"));
	CHECK(!reaches("//other.test/"));
	CHECK(!reaches("/\\other.test/"));
	CHECK(!reaches("/\t/other.test/"));
	CHECK(!reaches("/{{rest}}"));
	CHECK(!reaches("file:///notes.txt"));
}

static char *generalised(const char *lines)
{
	AUTO_JSON cJSON *values = json_build("{id:'7', who:'button', runid:'k3v9x2ab'}");
	AUTO_JSON cJSON *commands = commands_of(lines);

	rewrite_with_variables(commands, values);
	return commands_text(commands);
}

static void variables(void)
{
	CHECK_NEW_TEXT(generalised("goto /t/7/71"), "goto \"/t/{{id}}/71\"\n");
	CHECK_NEW_TEXT(generalised("type label:Count 7"), "type label:Count 7\n");
	CHECK_NEW_TEXT(generalised("click role:button name:button-k3v9x2ab"),
		       "click role:button name:\"{{who}}-{{runid}}\"\n");
}

static bool repairs(const char *line, const char *lines)
{
	AUTO_JSON cJSON *old = commands_of(line);
	AUTO_JSON cJSON *replacement = commands_of(lines);

	return smallest_vet(NULL, json_first(old), replacement, &err) == 0;
}

static void smallest(void)
{
	CHECK(repairs("click text:Save", "click role:button name:Apply"));
	CHECK(repairs("click text:Save", "click text:'Accept cookies'\nclick text:Save"));
	CHECK(!repairs("click text:Save", "click text:Delete"));
	CHECK(!repairs("click text:Save", "hover text:Apply"));
	CHECK(!repairs("click text:Edit within:Alex", "click text:Edit within:Qian"));
	CHECK(!repairs("click text:'Invoice 7'", "click text:'Invoice 8'"));
	CHECK(!repairs("type label:Sum 10", "type label:Amount 1"));
	CHECK(!repairs("verify text:Paid", "goto /paid\nverify text:Paid"));
	CHECK(!repairs("verify text:Paid", "type label:Note Paid\nverify text:Paid"));
	CHECK(!repairs("verify text:Paid", "verify text~:Paid"));
}

int main(void)
{
	expected_values();
	as_a_person_reads();
	directions();
	coverage();
	pauses();
	addresses();
	variables();
	smallest();
	return check_finish();
}
