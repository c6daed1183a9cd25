/* A script's two files: a function for each test, and the spec that calls them. */
#include "language/export/export.h"

#include <ctype.h>

#include "language/export/writer.h"

enum {
	MAX_NAME_LENGTH = 50
};

/* "pay a friend" gives "payAFriendFlow": with that ending, no name is a reserved word. */
static char *function_name(const char *title, const cJSON *taken)
{
	AUTO_BUF struct buf stem = {0};

	for (const char *c = title; *c; c++) {
		bool starts_word = stem.length && !isalnum((unsigned char)c[-1]);

		if (starts_word && stem.length > MAX_NAME_LENGTH)
			break;
		if (stem.length ? isalnum((unsigned char)*c) : isalpha((unsigned char)*c))
			buf_add_char(&stem, (char)(starts_word ? toupper(*c) : tolower(*c)));
	}
	char *name = xformat("%sFlow", stem.length ? stem.data : "test");
	for (int number = 2; json_list_has(taken, name); number++) {
		free(name);
		name = xformat("%sFlow%d", stem.length ? stem.data : "test", number);
	}
	return name;
}

/* A check of requests looks one step back, so the flow of such a test counts its steps. */
static void open_step(struct writer *writer, const char *name)
{
	write_code(writer, "    await ");
	if (test_uses(writer->test, "sent"))
		write_code(writer, "flow");
	else
		write_import(writer, "test");
	write_code(writer, ".step(");
	write_string(&writer->out, name);
	write_code(writer, ", async () => {\n");
}

static void write_start(struct writer *writer, const cJSON *start)
{
	AUTO_JSON cJSON *command = json_build(
		"{line:%d, verb:'goto', args:[%s], options:{status:%j, effect:'any'}}",
		json_int(start, "line", 1), json_text(start, "url"), json_get(start, "status"));

	open_step(writer, "start");
	write_command(writer, command);
	buf_add_text(&writer->out, "    });\n");
	writer->command = writer->test;
}

static void write_steps(struct writer *writer)
{
	if (test_uses(writer->test, "clipboard"))
		buf_add_text(&writer->out, "    await flow.emptyClipboard();\n");
	JSON_EACH (command, json_get(writer->test, "setup"))
		write_command(writer, command);
	if (json_get(writer->test, "start"))
		write_start(writer, json_get(writer->test, "start"));
	JSON_EACH (step, json_get(writer->test, "steps")) {
		if (json_bool(step, "finally"))
			buf_add_text(&writer->out, "  }, async () => {\n");
		open_step(writer, json_text(step, "name"));
		JSON_EACH (command, json_get(step, "commands"))
			write_command(writer, command);
		buf_add_text(&writer->out, "    });\n");
	}
}

/* Each name of a set as a property, with the same text after its colon. */
static void write_properties(struct buf *out, const cJSON *names, const char *value,
			     const char *separator)
{
	JSON_EACH (name, names) {
		buf_add_char(out, ' ');
		write_key(out, name->string);
		buf_format(out, ": %s%s", value, name->next ? separator : " ");
	}
}

static void write_signature(struct writer *writer, const char *name)
{
	struct buf *out = &writer->out;

	buf_format(out, "\nexport async function %s(fixtures: Fixtures", name);
	if (json_first(writer->inputs)) {
		buf_add_text(out, ", inputs: {");
		write_properties(out, writer->inputs, "string", ";");
		buf_add_char(out, '}');
	}
	buf_format(out, "): Promise<%s", json_first(writer->outputs) ? "{" : "void");
	write_properties(out, writer->outputs, "string", ";");
	buf_format(out, "%s> {\n", json_first(writer->outputs) ? "}" : "");
}

static void write_return(struct writer *writer)
{
	if (!json_first(writer->outputs))
		return;
	buf_add_text(&writer->out, "  return {");
	JSON_EACH (name, writer->outputs) {
		buf_add_char(&writer->out, ' ');
		write_key(&writer->out, name->string);
		buf_add_text(&writer->out, ": ");
		write_variable(writer, name->string, false);
		buf_add_text(&writer->out, name->next ? "," : " };\n");
	}
}

/* The body is written first, to learn which variables the signature needs. */
static char *function_text(struct writer *writer, const char *name)
{
	struct buf *out = &writer->out;

	if (json_get(writer->test, "session") && json_get(writer->test, "passkey"))
		writer_refuse(writer,
			      "cannot export a session's passkeys: they stay in aite's profile");
	write_setup(writer);
	AUTO_FREE char *setup = buf_detach(out);
	buf_add_text(out, "  await flow.run(async () => {\n");
	write_steps(writer);
	buf_add_text(out, "  });\n");
	write_return(writer);
	AUTO_FREE char *body = buf_detach(out);
	write_signature(writer, name);
	if (json_string(writer->test, "skip")) {
		json_set_bool(writer->imports, "test", true);
		buf_add_text(out, "  test.skip(true, ");
		write_string(out, json_text(writer->test, "skip"));
		buf_add_text(out, ");\n");
	}
	if (json_first(writer->inputs) || json_first(writer->locals) || writer->has_called) {
		buf_add_text(out, "  const vars = {");
		if (json_first(writer->inputs))
			buf_add_text(out,
				     json_first(writer->locals) ? " ...inputs," : " ...inputs ");
		write_properties(out, writer->locals, "\"\"", ",");
		buf_add_text(out, "};\n");
	}
	buf_format(out, "%s%s%s}\n", setup,
		   writer->uses_page ? "  const page = flow.strictPage();\n" : "", body);
	return buf_detach(out);
}

static void write_tags(struct buf *out, const cJSON *test)
{
	static const char *const fields[] = {"tags", "covers"};
	bool any = false;

	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		JSON_EACH (label, json_get(test, fields[i])) {
			AUTO_FREE char *tag = xformat("@%s", label->valuestring);

			buf_add_text(out, any ? ", " : ", { tag: [");
			write_string(out, tag);
			any = true;
		}
	}
	buf_add_text(out, any ? "] }" : "");
}

static bool has_rows(const struct writer *writer)
{
	return json_get(writer->test, "each") != NULL;
}

/* The rows stand in the flow's file, so that exporting again brings them up to date. */
static void write_rows(struct buf *out, const struct writer *writer, const char *function)
{
	buf_format(out, "\nexport const %sRows = [\n", function);
	for (const cJSON *row = writer->test; row; row = next_row(row)) {
		buf_add_text(out, "  {");
		JSON_EACH (cell, json_get(row, "vars")) {
			buf_add_char(out, ' ');
			write_string(out, cell->string);
			buf_add_text(out, ": ");
			write_string(out, cell->valuestring);
			buf_add_text(out, cell->next ? "," : " ");
		}
		buf_add_text(out, "},\n");
	}
	buf_add_text(out, "];\n");
}

/* Returns whether any of them comes from the environment. */
static bool write_inputs(struct buf *out, const struct writer *writer)
{
	bool needs_env = false;

	if (!json_first(writer->inputs))
		return false;
	buf_add_text(out, has_rows(writer) ? ", { ...cells" : ", {");
	JSON_EACH (input, writer->inputs) {
		if (json_get(json_get(writer->test, "vars"), input->string))
			continue;
		buf_add_text(out, needs_env || has_rows(writer) ? ", " : " ");
		write_key(out, input->string);
		buf_format(out, ": env(\"AITE_VAR_%s\")", input->string);
		needs_env = true;
	}
	buf_add_text(out, " }");
	return needs_env;
}

static bool write_spec_test(struct buf *out, const struct writer *writer, const char *function)
{
	if (has_rows(writer)) {
		buf_format(out, "\nfor (const [row%s] of %sRows.entries()) test(",
			   json_first(writer->inputs) ? ", cells" : "", function);
		write_string(out, json_text(json_get(writer->test, "each"), "test"));
		buf_add_text(out, " + ` [${row + 1}]`");
	} else {
		buf_add_text(out, "\ntest(");
		write_string(out, json_text(writer->test, "name"));
	}
	write_tags(out, writer->test);
	buf_format(out, ", async ({ page, baseURL }) => {\n  await %s({ page, baseURL%s%s }",
		   function, writer->shares_use ? ", surroundings" : "",
		   has_rows(writer) ? ", row" : "");
	bool needs_env = write_inputs(out, writer);
	buf_add_text(out, ");\n});\n");
	return needs_env;
}

static char *flow_text(const char *script, const cJSON *imports, const char *functions)
{
	struct buf out = {0};

	buf_add_text(&out, "// Generated from ");
	write_string(&out, script);
	buf_add_text(&out, ". Exporting again replaces this file.\n"
			   "import { Flow, ");
	JSON_EACH (name, imports)
		buf_format(&out, "%s, ", name->string);
	buf_format(&out, "type Fixtures } from \"./flow-support/index\";\n%s", functions);
	return buf_detach(&out);
}

static char *spec_text(const char *name, const char *exported, bool has_inputs, const char *tests)
{
	AUTO_FREE char *module = xformat("./%s.flow", name);
	struct buf out = {0};

	buf_add_text(&out, "// This file is yours: exporting again leaves it alone.\n"
			   "import { test } from \"@playwright/test\";\n");
	if (has_inputs)
		buf_add_text(&out, "import { env } from \"./flow-support/index\";\n");
	buf_format(&out, "import { %s } from ", exported);
	write_string(&out, module);
	buf_format(&out,
		   ";\n\nif (process.env.AITE_BASE_URL) test.use({ baseURL: "
		   "process.env.AITE_BASE_URL });\n%s",
		   tests);
	return buf_detach(&out);
}

/* NULL unless all the tests have the same. */
static char *shared_use(const cJSON *tests, cJSON *imports)
{
	AUTO_FREE char *first = use_text(json_first(tests), imports);

	JSON_EACH (test, tests) {
		AUTO_FREE char *own = use_text(test, imports);

		if (!first || !text_equals(own, first))
			return NULL;
	}
	return first ? xstrdup(first) : NULL;
}

void export_script(const cJSON *tests, const cJSON *lock, const char *name, const char *folder,
		   struct export *export)
{
	AUTO_FREE char *script = path_from_output(folder, json_text(json_first(tests), "file"));
	AUTO_JSON cJSON *imports = cJSON_CreateObject();
	AUTO_BUF struct buf functions = {0};
	AUTO_BUF struct buf calls = {0};
	AUTO_BUF struct buf names = {0};
	AUTO_FREE char *use = shared_use(tests, imports);
	bool has_inputs = false;

	/* They stand in the flow's file, so that exporting again brings them up to date. */
	if (use) {
		json_set_bool(imports, "type Use", true);
		buf_format(&functions, "\nexport const surroundings: Use = %s;\n", use);
		buf_add_text(&names, "surroundings");
		buf_add_text(&calls, "test.use(surroundings);\n");
	}
	*export =
		(struct export){.functions = cJSON_CreateArray(), .refusals = cJSON_CreateArray()};
	JSON_EACH (test, tests) {
		if (json_int(json_get(test, "each"), "row", 1) > 1)
			continue; /* the first row's function serves for all */
		AUTO_JSON cJSON *inputs = cJSON_CreateObject();
		AUTO_JSON cJSON *locals = cJSON_CreateObject();
		AUTO_JSON cJSON *outputs = cJSON_CreateObject();
		struct writer writer = {{0},    test,   lock,       test,    folder,
					inputs, locals, outputs,    imports, export->refusals,
					false,  false,  use != NULL};
		const char *title = json_string(json_get(test, "each"), "test");
		AUTO_FREE char *function =
			function_name(title ? title : json_text(test, "name"), export->functions);
		AUTO_FREE char *text = function_text(&writer, function);

		cJSON_AddItemToArray(export->functions, cJSON_CreateString(function));
		buf_add_text(&functions, text);
		buf_format(&names, "%s%s", names.length ? ", " : "", function);
		if (has_rows(&writer)) {
			write_rows(&functions, &writer, function);
			buf_format(&names, ", %sRows", function);
		}
		has_inputs |= write_spec_test(&calls, &writer, function);
	}
	export->flow = flow_text(script, imports, buf_text(&functions));
	export->spec = spec_text(name, buf_text(&names), has_inputs, buf_text(&calls));
}

void export_release(struct export *export)
{
	free(export->flow);
	free(export->spec);
	cJSON_Delete(export->functions);
	cJSON_Delete(export->refusals);
}
