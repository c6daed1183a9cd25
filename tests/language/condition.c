/* Conditions, regular expressions, variables and one-time codes. */
#include "language/check/condition.h"

#include "check.h"
#include "core/secret/totp.h"

static struct mask mask;
static struct variables variables = {.mask = &mask};

/* Both are json_build() patterns. */
static char *judged(const char *conditions_pattern, const char *reading_pattern)
{
	static const char *const words[] = {"holds", "fails", "unreadable", "ambiguous"};
	AUTO_JSON cJSON *conditions = json_build(conditions_pattern);
	AUTO_JSON cJSON *reading = json_build(reading_pattern);
	struct judgement judgement;
	struct error err;

	if (conditions_judge(conditions, reading, &variables, &judgement, &err) < 0)
		return xstrdup(err.code);
	char *text = xformat("%s: %s / %s", words[judgement.holding], judgement.expected,
			     judgement.found);
	judgement_release(&judgement);
	return text;
}

static const char *const cases[][3] = {
	{"[{op:'equals', value:'a  b'}]", "{text:' a\n b', page:true}", "holds: a  b / a b"},
	{"[{op:'equals', value:'a b'}]", "{text:'a  b'}", "fails: a b / a  b"},
	{"[{op:'equals', value:'1.0'}]", "{text:'1'}", "fails: 1.0 / 1"},
	{"[{op:'equals', value:''}]", "{}", "unreadable:  / no text"},
	{"[{op:'contains', value:'Ok'}]", "{text:'ok'}", "fails: text containing Ok / ok"},
	{"[{op:'contains', value:''}]", "{text:'ok'}",
	 "unreadable: text containing  / nothing to look for: the value of contains: is empty"},
	{"[{op:'matches', value:'^.$'}]", "{text:'é'}", "holds: text matching ^.$ / é"},
	{"[{op:'matches', value:'('}]", "{text:''}", "E003"},
	{"[{op:'matches', value:'^(a|aa)+$'}]",
	 "{text:'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab'}", "E007"},
	{"[{op:'equals', value:'', attr:'href'}]", "{text:'', attrs:{}}",
	 "unreadable: href  / no href attribute"},
	{"[{op:'equals', value:'/a', attr:'href'}]", "{attrs:{href:'/a'}}", "holds: href /a / /a"},
	{"[{op:'is', value:'checked'}]", "{states:['unchecked']}", "fails: checked / unchecked"},
	{"[{op:'is', value:'checked'}]", "{states:['enabled']}",
	 "unreadable: checked / nothing that can be checked"},
	{"[{op:'above', number:'value', value:'3'}]", "{text:'3.0'}", "fails: above 3 / 3"},
	{"[{op:'below', number:'value', value:'2'}]", "{text:'1,234', lang:'de'}",
	 "holds: below 2 / 1.234"},
	{"[{op:'equals', number:'value', value:'2'}]", "{text:'2 of 9'}",
	 "ambiguous: 2 / more than one number in '2 of 9'"},
	{"[{op:'equals', number:'value', value:'9', pattern:'of (.)'}]", "{text:'2 of 9'}",
	 "holds: 9 / 9"},
	{"[{op:'equals', number:'value', value:'0'}]", "{text:'free'}",
	 "unreadable: 0 / no number in 'free'"},
	{"[{op:'equals', number:'value', value:'many'}]", "{text:'1'}", "E003"},
	{"[{op:'equals', number:'changed-by', from:'fee', value:'0.2'}]", "{text:'$0.30'}",
	 "holds: a change of 0.2 / a change of 0.2 (from 0.1 to 0.3)"},
	{"[{op:'above', number:'changed-by', from:'page', value:'0', pattern:'of (.)'}]",
	 "{text:'2 of 9'}", "holds: a change above 0 / a change of 1 (from 8 to 9)"},
	{"[{op:'equals', number:'changed-by', from:'never', value:'0'}]", "{text:'1'}", "E005"},
	{"[{op:'count', value:'2'}, {op:'equals', value:'a'}, {op:'equals', value:'b'}]",
	 "{text:'b'}", "fails: a / b"},
	{"[{op:'equals', value:'a'}, {op:'above', number:'value', value:'1'}]", "{text:'b'}",
	 "unreadable: above 1 / no number in 'b'"},
};

static void test_variables(void)
{
	AUTO_JSON cJSON *tree = json_build("{source:'{{no}}', forms:[{value:'<{{trap}}>'}]}");
	struct error err;

	setenv("CHECK_WORD", "hunter2", true);
	setenv("CHECK_EMPTY", "", true);
	setenv("CHECK_KEY", "GEZDGNBVGY3TQOJQ", true);
	variables_set(&variables, "trap", "{{fee}}");
	AUTO_JSON cJSON *expanded = variables_expand_tree(&variables, tree, &err);
	CHECK_NEW_TEXT(json_print(expanded),
		       "{\"source\":\"{{no}}\",\"forms\":[{\"value\":\"<{{fee}}>\"}]}");
	CHECK_NEW_TEXT(variables_expand(&variables, "{{env:CHECK_WORD}}{{env:CHECK_EMPTY}}", &err),
		       "hunter2");
	CHECK(mask.secrets == NULL);
	CHECK_NEW_TEXT(variables_expand(&variables, "{{secret:CHECK_WORD}}", &err), "hunter2");
	CHECK(json_list_has(mask.secrets, "hunter2"));
	CHECK(!variables_get(&variables, "secret:CHECK_EMPTY", &err));
	CHECK_TEXT(err.code, "E005");
	CHECK(!variables_expand(&variables, "{{tarp}}", &err));
	CHECK_TEXT(err.text, "the variable 'tarp' is not set; did you mean 'trap'?");
	AUTO_FREE char *code = variables_get(&variables, "totp:CHECK_KEY", &err);
	CHECK(strlen(code) == 6 && json_list_has(mask.secrets, code));
	CHECK(json_list_has(mask.secrets, "GEZDGNBVGY3TQOJQ"));
}

/* The codes are those of RFC 6238, appendix B. */
static void test_one_time_codes(void)
{
	struct error err;

	CHECK_NEW_TEXT(totp_code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq", 59, &err), "287082");
	CHECK_NEW_TEXT(totp_code("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", 1111111109, &err), "081804");
	CHECK_NEW_TEXT(totp_code("otpauth://totp/a?digits=8&algorithm=SHA256&secret="
				 "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQGEZA",
				 20000000000, &err),
		       "77737706");
	CHECK(!totp_code("key 1!", 59, &err) && !strstr(err.text, "key 1!"));
	CHECK(!totp_code("otpauth://totp/a?secret=GEZDGNBV&period=0", 59, &err));
}

int main(void)
{
	variables_set(&variables, "fee", "$0.10");
	variables_set(&variables, "page", "1 of 8");
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		CHECK_NEW_TEXT(judged(cases[i][0], cases[i][1]), cases[i][2]);
	test_variables();
	test_one_time_codes();
	cJSON_Delete(variables.values);
	mask_release(&mask);
	return check_finish();
}
