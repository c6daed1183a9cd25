#include "language/script/print.h"

#include <ctype.h>

#include "language/script/background.h"
#include "language/script/script.h"
#include "language/script/template.h"

static void add_target(struct buf *out, const cJSON *target);

static int add_escaped(const char *piece, bool is_variable, void *out, struct error *err)
{
	(void)err;
	if (is_variable) {
		buf_format(out, "{{%s}}", piece);
		return 0;
	}
	for (const char *c = piece; *c; c++) {
		if (*c == '\r' && c[1] == '\n')
			continue;
		if (strchr("\r\n\t", *c))
			buf_add_text(out, *c == '\t' ? "\\t" : "\\n");
		else if (*c == '"' || *c == '\\' || (*c == '{' && (c[1] == '{' || !c[1])))
			buf_format(out, "\\%c", *c);
		else
			buf_add_char(out, *c);
	}
	return 0;
}

static bool reads_better_in_single_quotes(const char *template)
{
	return strpbrk(template, "\"\\") && !strpbrk(template, "'\r\n\t") &&
	       !strstr(template, "{{{}}");
}

static void add_quoted(struct buf *out, const char *template)
{
	if (reads_better_in_single_quotes(template)) {
		buf_format(out, "'%s'", template);
		return;
	}
	buf_add_char(out, '"');
	template_each(template, add_escaped, out, NULL);
	buf_add_char(out, '"');
}

/* Bare when that is safe: for keywords, names, numbers and addresses. */
static void add_word(struct buf *out, const char *template)
{
	bool bare = *template;

	for (const char *c = template; *c; c++) {
		bare &= isalnum((unsigned char)*c) || strchr("_-+./?=&%@", *c) ||
			(*c == ',' && isdigit((unsigned char)template[*template == '-'])) ||
			(*c == ':' && strstr(template, "://") == strchr(template, ':') &&
			 text_starts(template, "http"));
	}
	if (bare)
		buf_add_text(out, template);
	else
		add_quoted(out, template);
}

char *script_quote_template(const char *template)
{
	struct buf out = {0};

	add_quoted(&out, template);
	return buf_detach(&out);
}

char *script_quote(const char *text)
{
	AUTO_FREE char *template = template_from_text(text);

	return script_quote_template(template);
}

static void add_gap(struct buf *out)
{
	if (out->length && !strchr("( ", out->data[out->length - 1]))
		buf_add_char(out, ' ');
}

static void add_duration(struct buf *out, double ms)
{
	AUTO_FREE char *text = duration_format((int64_t)ms);

	buf_add_text(out, text);
}

static void add_pair(struct buf *out, const char *key, bool partial, const cJSON *value, bool word)
{
	if (!value)
		return;
	add_gap(out);
	buf_format(out, "%s%s:", key, partial ? "~" : "");
	if (cJSON_IsObject(value)) {
		buf_add_char(out, '(');
		add_target(out, value);
		buf_add_char(out, ')');
	} else if (cJSON_IsBool(value)) {
		buf_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
	} else if (cJSON_IsNumber(value) && text_has_word("timeout delay hold", key)) {
		add_duration(out, value->valuedouble);
	} else if (!cJSON_IsString(value)) {
		buf_format(out, "%d", value->valueint);
	} else if (text_equals(key, "count") &&
		   !value->valuestring[strspn(value->valuestring, "<>=0123456789")]) {
		buf_add_text(out, value->valuestring);
	} else if (word && !text_starts(value->valuestring, "//")) {
		add_word(out, value->valuestring);
	} else {
		add_quoted(out, value->valuestring);
	}
}

static void add_target(struct buf *out, const cJSON *target)
{
	const cJSON *within = json_get(target, "within");

	JSON_EACH (form, json_get(target, "forms"))
		add_pair(out, json_text(form, "by"), json_bool(form, "partial"),
			 json_get(form, "value"), json_is(form, "by", "role"));
	add_pair(out, "within", false, json_get(within, "text"), false);
	add_pair(out, "within", false, json_get(within, "target"), false);
	add_pair(out, "index", false, json_get(target, "index"), true);
	add_pair(out, "at", false, json_get(target, "at"), true);
}

char *script_print_target(const cJSON *target)
{
	struct buf out = {0};

	add_target(&out, target);
	return buf_detach(&out);
}

static void add_subject(struct buf *out, const cJSON *subject)
{
	const char *kind = json_string(subject, "kind");

	if (json_get(subject, "value"))
		add_pair(out, kind, json_bool(subject, "partial"), json_get(subject, "value"),
			 text_has_word("var cookie storage", kind));
	else if (kind)
		buf_format(out, " %s", kind);
}

static void add_arguments(struct buf *out, const cJSON *command)
{
	const char *verb = json_text(command, "verb");
	const cJSON *args = json_get(command, "args");

	JSON_EACH (arg, args) {
		const char *value = cJSON_IsString(arg) ? arg->valuestring : "";
		bool first = arg == json_first(args);
		bool word = text_has_word("goto request press mock unmock clear", verb) ||
			    (first && text_has_word("capture set call as", verb));

		buf_add_char(out, ' ');
		if (word && strcasecmp(value, "session") != 0)
			add_word(out, value);
		else
			add_quoted(out, value);
	}
}

static bool is_qualified(const cJSON *condition)
{
	return json_get(condition, "attr") || json_get(condition, "number") ||
	       json_get(condition, "pattern") || json_get(condition, "style");
}

/* Whether the qualifiers written for `governing` give this condition its meaning too. */
static bool continues(const cJSON *governing, const cJSON *condition)
{
	const char *op = json_text(condition, "op");

	if (!json_same_field(governing, condition, "attr") ||
	    !json_same_field(governing, condition, "style") ||
	    !json_same_field(governing, condition, "pattern"))
		return false;
	return text_has_word("contains matches", op) ||
	       (json_same_field(governing, condition, "number") &&
		json_same_field(governing, condition, "from"));
}

static void add_condition(struct buf *out, const cJSON *condition, const cJSON **governing)
{
	const char *op = json_text(condition, "op");
	bool state = text_has_word("count is", op);

	if (is_qualified(condition) && !continues(*governing, condition)) {
		add_pair(out, "attr", false, json_get(condition, "attr"), true);
		add_pair(out, "style", false, json_get(condition, "style"), true);
		add_pair(out, "number", false, json_get(condition, "number"), true);
		add_pair(out, "from", false, json_get(condition, "from"), true);
		add_pair(out, "pattern", false, json_get(condition, "pattern"), false);
		*governing = condition;
	}
	add_pair(out, op, false, json_get(condition, "value"),
		 state || json_get(condition, "number") || text_equals(op, "order"));
}

/* Plain conditions go first, where no qualifier can govern them. */
static void add_conditions(struct buf *out, const cJSON *conditions)
{
	const cJSON *governing = NULL;

	JSON_EACH (condition, conditions) {
		if (!is_qualified(condition))
			add_condition(out, condition, &governing);
	}
	JSON_EACH (condition, conditions) {
		if (is_qualified(condition))
			add_condition(out, condition, &governing);
	}
}

static void add_options(struct buf *out, const cJSON *options)
{
	JSON_EACH (option, options) {
		const char *key = option->string;

		if (text_equals(key, "vars") || cJSON_IsArray(option)) {
			JSON_EACH (item, option)
				add_pair(out, item->string ? item->string : key, false, item,
					 false);
		} else if (!text_has_word("session gone ms", key)) {
			add_pair(out, key, false, option,
				 text_has_word("dialog effect keys with attr number at by", key));
		}
	}
}

char *script_print_command(const cJSON *command)
{
	const cJSON *options = json_get(command, "options");
	bool target_last = text_has_word("press capture", json_text(command, "verb"));
	struct buf out = {0};

	buf_format(&out, "%s%s%s",
		   json_is(command, "verb", "store") ? "set" : json_text(command, "verb"),
		   json_bool(options, "session") ? " session" : "",
		   json_bool(options, "gone") ? " gone" : "");
	if (json_get(options, "ms")) {
		buf_add_text(&out, json_is(command, "verb", "clock") ? " +" : " ");
		add_duration(&out, json_number(options, "ms", 0));
	}
	if (target_last)
		add_arguments(&out, command);
	add_target(&out, json_get(command, "target"));
	add_subject(&out, json_get(command, "subject"));
	if (!target_last)
		add_arguments(&out, command);
	add_conditions(&out, json_get(command, "conditions"));
	add_options(&out, options);
	return buf_detach(&out);
}

/* A name is never expanded, so a well-formed {{variable}} in it needs no escape. */
static bool reads_back_as_template(const char *name)
{
	for (const char *at = name; (at = strstr(at, "{{")); at += template_variable_length(at)) {
		AUTO_FREE char *variable =
			xformat("{{%.*s}}", (int)template_name_length(at + 2), at + 2);
		bool is_secret = text_starts(at, "{{secret:") || text_starts(at, "{{env:");

		if (!template_variable_length(at) || !(is_secret || text_starts(at, variable)))
			return false;
	}
	return true;
}

static void add_named(struct buf *out, const char *keyword, const char *name)
{
	AUTO_FREE char *quoted =
		reads_back_as_template(name) ? script_quote_template(name) : script_quote(name);

	buf_format(out, "%s %s\n", keyword, quoted);
}

static void add_labels(struct buf *out, const cJSON *test, const char *field)
{
	if (!json_first(json_get(test, field)))
		return;
	buf_add_text(out, field);
	JSON_EACH (label, json_get(test, field)) {
		AUTO_FREE char *template =
			template_from_text(cJSON_IsString(label) ? label->valuestring : "");

		buf_add_char(out, ' ');
		add_word(out, template);
	}
	buf_add_char(out, '\n');
}

static void add_surroundings(struct buf *out, const cJSON *surroundings)
{
	JSON_EACH (field, surroundings) {
		if (cJSON_IsArray(field)) {
			add_labels(out, surroundings, field->string);
			continue;
		}
		buf_format(out, "%s ", field->string);
		if (cJSON_IsString(field))
			add_word(out, field->valuestring);
		else
			buf_format(out, "%.15g,%.15g", json_number(field, "latitude", 0),
				   json_number(field, "longitude", 0));
		buf_add_char(out, '\n');
	}
}

static void add_preparations(struct buf *out, const cJSON *test)
{
	if (json_get(test, "each")) {
		AUTO_FREE char *file = script_quote(json_text(json_get(test, "each"), "file"));

		buf_format(out, "each %s\n", file);
	}
	add_surroundings(out, json_get(test, "surroundings"));
	JSON_EACH (command, json_get(test, "setup")) {
		AUTO_FREE char *text = script_print_command(command);

		buf_format(out, "%s\n", text);
	}
}

static void add_header(struct buf *out, const cJSON *test)
{
	const cJSON *start = json_get(test, "start");
	const cJSON *viewport = json_get(test, "viewport");

	add_named(out, "test", test_written_name(test));
	add_labels(out, test, "covers");
	add_labels(out, test, "tags");
	if (json_string(test, "base")) {
		buf_add_text(out, "base ");
		add_word(out, json_text(test, "base"));
		buf_add_char(out, '\n');
	}
	if (start) {
		buf_add_text(out, "start ");
		add_word(out, json_text(start, "url"));
		add_pair(out, "status", false, json_get(start, "status"), true);
		buf_add_char(out, '\n');
	}
	if (json_string(test, "session")) {
		buf_add_text(out, "needs session ");
		add_word(out, json_text(test, "session"));
		buf_add_text(out, json_bool(test, "isolated") ? " isolated:true\n" : "\n");
	}
	if (json_bool(test, "passkey"))
		buf_add_text(out, "needs passkey\n");
	if (json_get(test, "timeout")) {
		buf_add_text(out, "timeout ");
		add_duration(out, json_number(test, "timeout", 0));
		buf_add_char(out, '\n');
	}
	if (viewport)
		buf_format(out, "viewport %dx%d\n", json_int(viewport, "width", 0),
			   json_int(viewport, "height", 0));
	JSON_EACH (named, json_get(test, "background")) {
		buf_add_text(out, "background ");
		if (background_is_target(named->valuestring))
			buf_add_text(out, named->valuestring);
		else
			add_word(out, named->valuestring);
		buf_add_char(out, '\n');
	}
	if (json_string(test, "skip"))
		add_named(out, "skip", json_text(test, "skip"));
}

char *script_print_test(const cJSON *test)
{
	struct buf out = {0};

	add_header(&out, test);
	add_preparations(&out, test);
	buf_add_char(&out, '\n');
	JSON_EACH (step, json_get(test, "steps")) {
		add_named(&out, json_bool(step, "finally") ? "finally" : "step",
			  json_text(step, "name"));
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_get(command, "via"))
				continue;
			AUTO_FREE char *text = script_print_command(command);
			buf_format(&out, "  %s\n", text);
		}
	}
	return buf_detach(&out);
}
