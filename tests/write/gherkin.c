/* Gherkin, read as Cucumber reads it. */
#include "write/journey/gherkin.h"
#include "check.h"
#include "write/journey/scenarios.h"

#define F "Feature: F\n"
#define S F "Scenario: S\nWhen a\n"

static const struct {
	const char *text;
	const char *read; /* each test as title@tags[role sentence]…, or the error */
} features[] = {
	{F "Why.\nBackground:\nGiven a bill\nScenario: One\nWhen I pay\n| 3 |\nThen it is paid\n"
	   "But not sent\nExample: Two\nAnd a fee\n",
	 "One[g Given a bill][d When I pay | 3 |][e Then it is paid][e But not sent]"
	 "Two[g Given a bill][g And a fee]"},
	{F "Background:\nGiven a\nScenario: S\n* b\nThen c\n* d\n",
	 "S[g Given a][d * b][e Then c][e * d]"},
	{"@f\n" F "@r\nRule: A\nBackground:\nGiven a\nExample: S\nWhen b\nRule: B\n@s@t #u\n"
	 "Example:\nWhen c\n",
	 "S@f@r[g Given a][d When b]B@f@s@t[d When c]"},
	{F "Background:\nGiven <x>\nScenario Outline: O\nWhen <x>, <y>\n@a\nExamples:\n|x|y|\n"
	   "# between\n|1\\|2|\\\\\\n\\z|no cell\n@b\nExamples: none\n@c\nScenario: <x>\nWhen <x>\n"
	   "Scenarios:\n|x|\n|3|\n",
	 "O@a[g Given <x>][d When 1|2, \\ \\z]3@c[g Given <x>][d When 3]"},
	{F "Scenario: S\nWhen <x>\nExamples:\n|x|\n|1|\n|2|\nScenario: S, example 2\nWhen c\n",
	 "S, example 1[d When 1]S, example 3[d When 2]S, example 2[d When c]"},
	{S "```md\n# a\n\"\"\"\nThen \\`\\`\\`\n```\n|b|\nThen c\n",
	 "S[d When a # a \"\"\" Then ``` | b |][e Then c]"},
	{F
	 "Given is a word here.\n| so | is this\nExamples: too\nScenario: S\nSay why.\nWhen a  b\n",
	 "S[d When a  b]"},
	{F "Background:\nGiven a\nScenario: to come\nScenario: S\nWhen b\n",
	 "S[g Given a][d When b]"},
	{"# only a comment\n", ""},
	{"Scenario: S\nWhen a\n", "line 1: wanted a Feature, found 'Scenario: S'"},
	{S "Tehn b\n", "line 4: wanted a step, a Scenario or a Rule, found 'Tehn b'"},
	{S "Background:\n", "line 4: wanted a step, a Scenario or a Rule, found 'Background:'"},
	{S "|a|\n|b|c|\n", "line 5: this row has 2 cells, and the table's first has 1"},
	{S "\"\"\"\nThen b\n", "line 4: this doc string is never closed"},
	{S "```\n```\n```\n```\n", "line 6: wanted a step, a Scenario or a Rule, found '```'"},
	{S "@a b\nScenario: T\n", "line 4: wanted tags with no space in them, found '@a b'"},
	{S "@a\n",
	 "line 5: wanted a Scenario, Examples or a Rule under the tags, but the file ends"},
};

static char *read_as(const char *path, const char *text)
{
	struct error err = {0};
	enum gherkin_style style = gherkin_style_of(path, text);
	AUTO_JSON cJSON *feature = style ? gherkin_parse(text, style, 1, &err) : NULL;
	AUTO_JSON cJSON *tests = feature ? scenarios_of(feature, &err) : NULL;
	struct buf said = {0};

	buf_add_text(&said, style ? err.text : "prose");
	JSON_EACH (test, tests) {
		const cJSON *role = json_first(json_get(test, "roles"));

		buf_add_text(&said, json_text(test, "title"));
		JSON_EACH (tag, json_get(test, "tags"))
			buf_format(&said, "@%s", tag->valuestring);
		JSON_EACH (sentence, json_get(test, "sentences")) {
			buf_format(&said, "[%c %s]", *role->valuestring, sentence->valuestring);
			role = role->next;
		}
	}
	return buf_detach(&said);
}

static void other_files(void)
{
	CHECK_NEW_TEXT(read_as("a.md", "When the page opens, pay."), "prose");
	CHECK_NEW_TEXT(read_as("a.md", "Scenario: Pay\n* Open it\n* Pay"), "prose");
	CHECK_NEW_TEXT(read_as("a.txt", F "Scenario: S\n* a\n"), "S[d * a]");
	CHECK_NEW_TEXT(read_as("a.md",
			       "# Bills\nWhy.\n```gherkin\nScenario: S\nWhen a\n```\nAlso:\n"
			       "```gherkin\nScenario: T\nWhen b\n```\n"),
		       "S[d When a]T[d When b]");
	CHECK_NEW_TEXT(read_as("a.feature.md",
			       "# Feature: F\n`@a` `@b`\n## Scenario Outline: S\nWhy.\n"
			       "- When <x>\n### Examples:\n  | x |\n  |---|\n  | 1 |\n"),
		       "S@a@b[d When 1]");
}

/* Each column holds the next one's mark ten times. */
static void too_much(void)
{
	AUTO_BUF struct buf text = {0};

	buf_add_text(&text, F "Scenario: S\nWhen <a>\nExamples:\n|a|b|c|d|e|f|g|h|i|j|k|l|\n|");
	for (int column = 'b'; column <= 'm'; column++) {
		for (int i = 0; i < 10; i++)
			buf_format(&text, "<%c>", column);
		buf_add_char(&text, '|');
	}
	CHECK_NEW_TEXT(read_as("a.feature", text.data),
		       "it makes over 1000 tests, or 16 MiB of steps");
}

int main(void)
{
	for (size_t i = 0; i < COUNT_OF(features); i++)
		CHECK_NEW_TEXT(read_as("a.feature", features[i].text), features[i].read);
	other_files();
	too_much();
	return check_finish();
}
