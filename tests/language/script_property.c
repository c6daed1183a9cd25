/* Seeded: any text survives quoting, and any script survives printing and formatting. */
#include "check.h"
#include "language/script/template.h"
#include "script_laws.h"

static unsigned seed = 20240229;

#define PICK(choices) ((choices)[rand_r(&seed) % COUNT_OF(choices)])

static char *awkward_text(void)
{
	static const char *const pieces[] = {"a",  "Send",  " ",  "\"",    "'",     "\\", "{",
					     "}",  "{{x}}", "{{", "{{{}}", "#",     "(",  ")",
					     "\n", "\t",    "“",  "’",     "text:", "東", "\u00a0"};
	struct buf text = {0};

	buf_add_text(&text, PICK(pieces));
	buf_format(&text, "%d", rand_r(&seed));
	for (int count = rand_r(&seed) % 6; count > 0; count--)
		buf_add_text(&text, PICK(pieces));
	return buf_detach(&text);
}

/* In a pattern, V is a value, T a target, C some conditions and _ a gap. */
static void generate(struct buf *out, const char *pattern)
{
	static const char *const gaps[] = {" ", "  ", "\t", "\u00a0"};
	static const char *const targets[] = {
		"text:V",   "role:button_name~:V", "label:V_index:-2",   "css:V_placeholder~:V",
		"testid:V", "xpath:V_within:V",    "text~:V_within:(T)", "text:“{{a}} b”"};
	static const char *const conditions[] = {
		"equals:V",
		"contains:V_is:enabled",
		"count:3",
		"attr:href_matches:^a+$",
		"number:changed-by_from:n_above:-1_below:{{m}}",
		"contains:V_pattern:(a)_equals:V_attr:id_number:value_equals:1.5"};

	for (const char *c = pattern; *c; c++) {
		if (*c == 'V') {
			AUTO_FREE char *text = awkward_text();
			AUTO_FREE char *quoted = script_quote(text);

			buf_add_text(out, quoted);
		} else if (*c == 'T' || *c == 'C') {
			generate(out, *c == 'T' ? PICK(targets) : PICK(conditions));
		} else if (*c == '_') {
			buf_add_text(out, PICK(gaps));
		} else {
			buf_add_char(out, *c);
		}
	}
}

static void check_script(void)
{
	static const char *const headers[] = {
		"", "covers_J-1_V\ntags_a:b\n", "start_V_status:404\nneeds_passkey\n",
		"needs session_V\ntimeout_1.5s\nviewport_800x600\nskip_V\n"};
	static const char *const lines[] = {"goto_V",
					    "reload_dialog:accept_answer:V",
					    "click_T_with:Alt_optional:true_# V",
					    "type_T_V_append:true",
					    "press_V_T",
					    "select_T_V_V",
					    "drag_T_to:(T)",
					    "upload_T_V",
					    "switchtab_title~:V",
					    "switchtab_new",
					    "as_session_V",
					    "capture_n_T_attr:V",
					    "set_n_V",
					    "wait_gone_T",
					    "wait_idle",
					    "sleep_250ms",
					    "screenshot_V",
					    "call_x_V_V",
					    "request_get_V_body:V_header:a:b_status:204",
					    "run_a.aite_k:V",
					    "verify_T_C",
					    "verifyNot_T_C_timeout:2m",
					    "verify_sql:V_db:V_equals:V",
					    "verify_looks:V",
					    "verify_download~:V",
					    "verify_cookie:V",
					    "\n_# V\n\nback",
					    "back\nstep_V\n_forward"};
	AUTO_BUF struct buf text = {0};

	generate(&text, "test_V\n");
	generate(&text, PICK(headers));
	generate(&text, "step_V\n");
	for (int count = 1 + rand_r(&seed) % 6; count > 0; count--) {
		generate(&text, PICK(lines));
		buf_add_text(&text, rand_r(&seed) % 2 ? "\n" : " \r\n");
	}
	AUTO_JSON cJSON *tests = tests_of(buf_text(&text));
	const char *law = tests ? broken_law(buf_text(&text), tests) : "it does not parse";
	AUTO_FREE char *what = xformat("%s:\n%s", law ? law : "", buf_text(&text));
	check_that(!law, __FILE__, __LINE__, what);
}

static void check_quoting(void)
{
	AUTO_FREE char *text = awkward_text();
	AUTO_FREE char *quoted = script_quote(text);
	AUTO_FREE char *line = xformat("type %s", quoted);
	struct error err;
	AUTO_JSON cJSON *command = script_parse_command(line, &err);
	const char *value = command ? json_first(json_get(command, "args"))->valuestring : err.text;

	CHECK(!template_has_variable(value));
	CHECK_NEW_TEXT(template_display(value), text);
}

int main(void)
{
	for (int i = 0; i < 500; i++) {
		check_quoting();
		check_script();
	}
	return check_finish();
}
