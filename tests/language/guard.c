/* Each route to a weaker script, and each harmless change, as one edit of the same script. */
#include "language/guard/guard.h"

#include "check.h"

static const char original[] =
	"test \"pay\"\n"
	"tags smoke\n"
	"start /pay\n"
	"step \"prepare\"\n"
	"  set amount 5\n"
	"  capture before css:.balance\n"
	"  capture note css:.note secret:true\n"
	"  type label:Amount {{amount}}\n"
	"step \"send\"\n"
	"  click role:button name:Send\n"
	"  wait text:Sent\n"
	"  sleep 1s\n"
	"  verifyNot css:.state equals:Error\n"
	"  verify text:Paid within:Receipt\n"
	"  verify css:.total contains:5 is:enabled\n"
	"  verify css:.balance number:changed-by from:before equals:-5 timeout:2s\n"
	"  verify css:li count:>2\n"
	"  verify css:th are:A are:B\n"
	"  verify css:td every:true contains:x order:ascending\n"
	"  capture rows css:tr number:count\n"
	"  verify css:.cost number:sum equals:{{rows}}\n"
	"  verify accessible except:a\n"
	"  verify picture:p\n"
	"  request GET /api/last\n"
	"  verify text:Listed\n"
	"  verify json:.paid equals:true\n"
	"# end\n";

static const struct edit {
	const char *from;
	const char *to;
	const char *objection; /* NULL when the edit is harmless */
} edits[] = {
	{"role:button name:Send", "testid:send index:2", NULL},
	{"step \"send\"", "step \"send it\"", NULL},
	{"step \"send\"\n", "", NULL},
	{"test \"pay\"", "test \"pay a friend\"", NULL},
	{"tags smoke", "tags money smoke\ntimeout 3s", NULL},
	{"verify text:Paid within:Receipt", "VERIFY within:'Receipt'  text:\"Paid\" # why", NULL},
	{"  wait", "  verify text:Sending\n  screenshot x\n  wait", NULL},
	{"  verify css:.total", "  verify css:.total\n  verify css:.total", NULL},
	{"wait text:Sent", "verify text:Sent", NULL},
	{"contains:5", "contains:5 contains:EUR", NULL},
	{"timeout:2s", "timeout:1s", NULL},
	{"  click", "  click text:Next\n  click", NULL},
	{"css:.note", "css:.remark", NULL},
	{"  wait", "  capture id css:.id\n  wait", NULL},
	{"# end", "goto /\nsleep 9s\nverify text:Home timeout:1m", NULL},
	{"count:>2", "count:>3 count:<9", NULL},
	{" except:a", "", NULL},
	{"# end", "mock GET /x\nreload", NULL},
	{"# end", "test \"another\"\nstep \"s\"\nback", NULL},

	{"count:>2", "count:>=2", "widened"},
	{"are:A are:B", "are:B are:A", "list changed"},
	{"order:ascending", "order:descending", "changed"},
	{" order:ascending", "", "lost a condition"},
	{"every:true contains:x order:ascending", "order:ascending", "lost a condition"},
	{"css:tr number:count", "css:tr number:sum", "changed"},
	{"number:sum", "number:count", "changed"},
	{"is:enabled", "is:enabled every:true", "changed"},
	{"except:a", "except:a except:b", "new exception"},
	{"picture:p", "picture:p mask:(css:body)", "new mask"},
	{"picture:p", "picture:p within:(css:h1)", "was changed"},
	{"start /pay", "start /pay\nmock POST /pay", "stands in for the app"},
	{"  click", "  set storage:paid yes\n  click", "stands in for the app"},
	{"start /pay", "start /pay\ndevice phone", "surroundings"},
	{"  verify text:Paid within:Receipt\n", "", "a check was removed"},
	{"verify text:Paid", "# verify text:Paid", "a check was removed"},
	{"  wait text:Sent\n", "", "a check was removed"},
	{"text:Paid", "text~:Paid", "was loosened"},
	{"text:Paid", "text:Pay", "was changed"},
	{" within:Receipt", "", "was unscoped"},
	{"within:Receipt", "within:(css:body)", "was changed"},
	{"within:Receipt", "within:Receipt index:1", "was changed"},
	{"verify text:Paid", "verifyNot text:Paid", "opposite"},
	{"within:Receipt", "within:Receipt count:0", "opposite"},
	{"within:Receipt", "within:Receipt count:{{n}}", "opposite"},
	{" is:enabled", "", "lost a condition"},
	{"equals:-5", "below:0", "condition changed"},
	{"equals:Error", "equals:Error is:focused", "one more way to pass"},
	{"timeout:2s", "timeout:3s", "more time"},
	{" timeout:2s", "", "more time"},
	{"name:Send", "name:Send timeout:1m", "more time"},
	{"tags smoke", "tags smoke\ntimeout 6s", "more time"},
	{"sleep 1s", "sleep 2s", "more time"},
	{"  wait", "  sleep 1ms\n  wait", "more time"},
	{"  wait", "  wait idle\n  wait", "more time"},
	{"  wait", "  wait gone css:.spinner\n  wait", "more time"},
	{"  wait", "  verify text~:Sen timeout:1m\n  wait", "more time"},
	{"  wait", "  click text:Nothing optional:true\n  wait", "more time"},
	{"  verify css:.balance", "  verify css:.balance contains:95\n  verify css:.balance",
	 "more time"},
	{"  sleep 1s\n", "", "a pause was removed"},
	{"sleep 1s", "sleep 1ms", "shortened"},
	{"tags smoke", "tags smoke\nskip \"later\"", "skipped"},
	{"# end", "verify looks:\"is it fine?\"", "skipped"},
	{"tags smoke", "tags slow", "lost a tag"},
	{"start /pay", "start /done.html", "another page"},
	{"start /pay", "start /pay status:500", "another status"},
	{"start /pay", "start /pay\nneeds session admin", "session was changed"},
	{"name:Send", "name:Send optional:true", "made optional"},
	{"name:Send", "name:Send effect:any", "gate turned off"},
	{"name:Send", "name:Send waive:\"POST /pay: why not\"", "new waiver"},
	{"name:Send", "name:Send dialog:accept", "dialog"},
	{"{{amount}}", "{{amount}} confirm:false", "confirmation turned off"},
	{" secret:true", "", "no longer masks"},
	{"/api/last", "/api/last status:500", "status"},
	{"{{amount}}", "0", "an action was changed"},
	{"  click role:button name:Send\n", "", "an action was removed"},
	{"amount 5", "amount 0", "a variable was changed"},
	{"  wait", "  set before 100\n  wait", "replaces a value"},
	{"  wait", "  capture before css:.other\n  wait", "replaces a value"},
	{"before css:.balance", "before css:.other", "read from elsewhere"},
	{"  click role:button name:Send\n  wait text:Sent\n",
	 "  wait text:Sent\n  click role:button name:Send\n", "was moved"},
	{"  wait", "  goto /receipt\n  wait", "where a later check looks"},
	{"  wait", "  reload\n  wait", "where a later check looks"},
	{"  wait", "  as guest\n  wait", "where a later check looks"},
	{"  wait", "  request POST /api/pay\n  wait", "can set up"},
	{"  wait", "  call mend-it\n  wait", "can set up"},
	{"  verify text:Listed", "  request GET /api/other\n  verify text:Listed", "the response"},
	{"test \"pay\"", "test \"other\"\nskip \"no\"", "renamed and made weaker"},
	{original, "", "the test was removed"},
};

static void check_edit(const struct edit *edit)
{
	const char *at = strstr(original, edit->from);
	AUTO_FREE char *edited = xformat("%.*s%s%s", (int)(at - original), original, edit->to,
					 at + strlen(edit->from));
	AUTO_JSON cJSON *objections = cJSON_CreateArray();
	struct error err = {0};
	int count = guard_compare_texts("a.aite", original, edited, objections, &err);
	AUTO_FREE char *said = json_print(objections);
	AUTO_FREE char *what = xformat("'%s' to '%s': %s %s", edit->from, edit->to, said, err.text);

	check_that(edit->objection ? count > 0 && strstr(said, edit->objection) : count == 0,
		   __FILE__, __LINE__, what);
}

int main(void)
{
	AUTO_JSON cJSON *objections = cJSON_CreateArray();
	struct error err;

	for (size_t i = 0; i < COUNT_OF(edits); i++)
		check_edit(&edits[i]);
	/* A fragment's caller goes on to check things. */
	CHECK(guard_compare_texts("f.aite", "click text:A", "click text:B", objections, &err) == 0);
	CHECK(guard_compare_texts("f.aite", "back", "back\nsleep 1s", objections, &err) == 1);
	CHECK(guard_compare_texts("a.aite", original, "clik", objections, &err) == -1);
	return check_finish();
}
