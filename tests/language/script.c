/* Single lines: what they parse to, and what is refused. */
#include "language/script/script.h"

#include "check.h"
#include "language/script/edit.h"
#include "language/script/print.h"
#include "language/script/template.h"

/* A line, and its one printed spelling. */
static const char *const spellings[][2] = {
	{"CLICK Role:BUTTON NAME~:send # why", "click role:button name~:\"send\""},
	{"doubleclick css:#a#b with:shift+CONTROL", "doubleClick css:\"#a#b\" with:Shift+Control"},
	{"click\ttext:“Say “hi” now”\u00a0index:-1", "click text:\"Say “hi” now\" index:-1"},
	{"click text:‘Don’t go’", "click text:\"Don’t go\""},
	{"click text:„Weiter“", "click text:\"Weiter\""},
	{"click text:\"a “b” # c\"", "click text:\"a “b” # c\""},
	{"click text:a within:(css:li:nth-child(2) within:( text:b ))",
	 "click text:\"a\" within:(css:\"li:nth-child(2)\" within:(text:\"b\"))"},
	{"click xpath://a[1]", "click xpath:\"//a[1]\""},
	{"click xpath:(//a)[1]", "click xpath:\"(//a)[1]\""},
	{"type \"a\\n\\t\\\"\\\\\\{{x}}\"", "type \"a\\n\\t\\\"\\\\\\{{x}}\""},
	{"type '{{ENV:HOME}}\\n' label:A", "type label:\"A\" '{{env:HOME}}\\n'"},
	{"type label:A \"\" keys:each", "type label:\"A\" \"\" keys:each"},
	{"press \" \"", "press \" \""},
	{"goto about:blank", "goto \"about:blank\""},
	{"goto http://h:1/a?b#c status:404", "goto \"http://h:1/a?b#c\" status:404"},
	{"request post /a json:'{\"a\":{{{k}}:1}}' header:A:1 header:B:2",
	 "request POST /a json:\"{\\\"a\\\":\\{{{k}}:1}}\" header:\"A:1\" header:\"B:2\""},
	{"capture url url pattern:\"id=(\\d+)\"", "capture url url pattern:'id=(\\d+)'"},
	{"as SESSION ada", "as session ada"},
	{"wait gone css:p timeout:1.5S", "wait gone css:\"p\" timeout:1500ms"},
	{"sleep 120s", "sleep 2m"},
	{"run a.aite text:x", "run \"a.aite\" text:\"x\""},
	{"verify css:p above:1", "verify css:\"p\" number:value above:1"},
	{"verify every:true css:p order:Descending number:value above:0",
	 "verify css:\"p\" order:descending number:value above:0 every:true"},
	{"capture n number:Count css:p", "capture n css:\"p\" number:count"},
	{"verify css:p equals:1 number:changed-by from:n",
	 "verify css:\"p\" number:changed-by from:n equals:1"},
	{"verify css:a equals:A attr:href contains:/a attr:rel equals:\"\"",
	 "verify css:\"a\" equals:\"A\" attr:href contains:\"/a\" attr:rel equals:\"\""},
	{"verify title matches:^$", "verify title matches:\"^$\""},
};

/* A line, its code, and words from its message. */
static const char *const refusals[][3] = {
	{"clik text:a", "E002", "did you mean 'click'"},
	{"click txet:a", "E002", "did you mean 'text'"},
	{"click css~:a", "E002", "no '~' form"},
	{"verify text:a optional:true", "E002", "'optional:'"},
	{"click text:a equals:b", "E002", "'equals:'"},
	{"type label:a b with:Shift", "E002", "'with:'"},
	{"goto /a text:b", "E002", "'text:'"},
	{"click text:a within:(text:b timeout:1s)", "E002", "for a target"},
	{"click", "E003", "needs a target"},
	{"click text: \"a\"", "E003", "no value"},
	{"click text:\"a", "E003", "never closed"},
	{"click text:\"a\"b", "E003", "space is missing"},
	{"click text:Sign in", "E003", "needs quotes"},
	{"click text:a within:(text:b", "E003", "never closed"},
	{"click text:a within:()", "E003", "in brackets"},
	{"click within:a", "E003", "to narrow"},
	{"click text:a index:0", "E003", "counts from 1"},
	{"click text:a timeout:5", "E003", "not a duration"},
	{"click text:a timeout:1s timeout:9s", "E003", "twice"},
	{"click text:a answer:b", "E003", "dialog:accept"},
	{"click text:a with:Hyper", "E003", "Control"},
	{"type \"\\u00e9\"", "E003", "unknown escape"},
	{"type \"{{ name }}\"", "E003", "malformed variable"},
	{"type \"{{vault:x}}\"", "E003", "malformed variable"},
	{"type a optional:true", "E003", "needs a target"},
	{"drag text:a", "E003", "'to:'"},
	{"drag text:a to:b", "E003", "in brackets"},
	{"set runid a", "E003", "aite alone"},
	{"wait gone url:/a", "E003", "needs a target"},
	{"request /a GET", "E003", "method"},
	{"request POST /a json:{a}", "E003", "not valid JSON"},
	{"request POST /a json:1 body:b", "E003", "one body"},
	{"verify text:a url:/b", "E003", "one subject"},
	{"verify sql:a equals:1", "E003", "'db:'"},
	{"verify text:a db:b", "E003", "'sql:'"},
	{"verify url is:empty", "E003", "needs a target"},
	{"verify looks:a equals:b", "E003", "no condition"},
	{"verify css:a matches:(", "E003", "regular expression"},
	{"verify css:a number:value equals:many", "E003", "not a number"},
	{"verify css:a from:n equals:1", "E003", "changed-by"},
	{"verify css:a number:changed-by equals:1", "E003", "'from:'"},
	{"verify css:a number:changed-by from:{{n}} equals:1", "E003", "no braces"},
	/* Checks that could not fail. */
	{"verify url", "E003", "needs a condition"},
	{"verify var:a", "E003", "needs a condition"},
	{"verify json:.a", "E003", "needs a condition"},
	{"verify url~:\"\"", "E003", "empty"},
	{"verify text~:\" \"", "E003", "empty"},
	{"verify css:a contains:\"\"", "E003", "checks nothing"},
	{"verify css:a matches:.*", "E003", "checks nothing"},
	{"verify css:a matches:ok|", "E003", "checks nothing"},
	{"verify css:a attr:href", "E003", "needs a comparison"},
	{"verify css:a number:value contains:1", "E003", "'number:' needs"},
	{"verifyNot role:buton", "E003", "did you mean 'button'"},
	{"verifyNot text:a text:b", "E003", "twice"},
	{"verify css:a every:true count:2", "E003", "for each match"},
	{"verifyNot css:a every:true equals:b", "E002", "every"},
	{"verify url every:true contains:a", "E003", "needs a target"},
	{"verify css:a order:up", "E003", "ascending"},
	{"verify css:a order:ascending contains:a", "E003", "exactly one match"},
	{"verify css:a number:sum order:ascending", "E003", "number:value"},
	{"verify css:a number:sum equals:1 is:enabled", "E003", "exactly one match"},
	{"verify title number:sum equals:1", "E003", "needs a target"},
	{"verify css:a attr:id number:count equals:1", "E003", "reads nothing"},
	{"capture n css:a number:value", "E003", "sum"},
	{"verifyNot css:a count:2 equals:b", "E003", "exactly one match"},
	{"call ../sh", "E006", "not a path"},
	{"call {{name}}", "E006", "fixed name"},
	{"run", "E006", "needs a value"},
	{"sleep 25h", "E007", "limit"},
};

static void check_lines(void)
{
	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		struct error err;
		AUTO_JSON cJSON *command = script_parse_command(spellings[i][0], &err);

		CHECK_NEW_TEXT(command ? script_print_command(command) : xstrdup(err.text),
			       spellings[i][1]);
	}
	for (size_t i = 0; i < COUNT_OF(refusals); i++) {
		struct error err = {0};
		AUTO_JSON cJSON *command = script_parse_command(refusals[i][0], &err);
		AUTO_FREE char *what = xformat("%s: %s", refusals[i][0], err.text);

		check_that(!command && text_equals(err.code, refusals[i][1]) &&
				   strstr(err.text, refusals[i][2]),
			   __FILE__, __LINE__, what);
	}
}

static void check_edits(void)
{
	const char *text = "step a\r\n\tclick  text:A  timeout:1s index:2  # text:A\r\nback";
	struct error err;
	size_t start;
	size_t end;

	CHECK_NEW_TEXT(script_retarget(text, 2, "role:link name:\"B\"", &err),
		       "step a\r\n\tclick  role:link name:\"B\"  timeout:1s  # text:A\r\nback");
	CHECK(!script_retarget(text, 3, "text:B", &err));
	CHECK(!script_retarget(text, 4, "text:B", &err));
	CHECK(!script_retarget(text, 2, "text:B optional:true", &err));
	CHECK(!script_retarget(text, 2, "text:B\nback", &err));
	CHECK(script_target_span(" type label:A \"b\"", &start, &end, &err) == 0);
	CHECK(start == 6 && end == 13);
}

static void check_templates(void)
{
	AUTO_FREE char *template = template_from_text("{{a}} {{{}} {");

	CHECK(!template_has_variable(template));
	CHECK_NEW_TEXT(template_display(template), "{{a}} {{{}} {");
	CHECK(template_has_variable("{{{}}{{secret:A}}"));
	CHECK_NEW_TEXT(script_quote("\"\nverify {{secret:A}}"), "\"\\\"\\nverify \\{{secret:A}}\"");
}

int main(void)
{
	check_lines();
	check_edits();
	check_templates();
	return check_finish();
}
