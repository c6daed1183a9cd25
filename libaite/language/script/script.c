/* A whole file: its tests, their steps, and the fragments that they include. */
#include "language/script/script.h"

#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/text_set.h"
#include "core/stream/record.h"
#include "language/script/bounds.h"
#include "language/script/parser.h"
#include "language/script/statement.h"
#include "language/script/template.h"

static void add_error(struct parser *parser, cJSON *error)
{
	if (!error)
		return;
	if (parser->stopped) {
		cJSON_Delete(error);
		return;
	}
	if (++parser->error_count > SCRIPT_MAX_ERRORS) {
		AUTO_FREE char *message =
			xformat("stopping at the limit of %d errors", SCRIPT_MAX_ERRORS);

		json_set_string(error, "code", "E007");
		json_set_string(error, "message", message);
		json_set(error, "hint", NULL);
	}
	parser->stopped = json_is(error, "code", "E007");
	cJSON_AddItemToArray(parser->script->errors, error);
}

static cJSON *error_here(const struct source *source, const char *code, struct span span,
			 const char *message)
{
	struct fault fault;

	fault_set(&fault, code, span, "%s", message);
	return fault_record(&fault, source->file, source->number, source->text);
}

static void report_empty(struct parser *parser, cJSON **error)
{
	if (!json_get(parser->test, "skip"))
		add_error(parser, json_steal(error));
	json_free_indirect(error);
}

/* Takes the test. */
static void deliver(struct script *script, cJSON *test)
{
	AUTO_JSON cJSON *owned = test;

	if (script->each_test)
		script->each_test(owned, script->arg);
	else
		cJSON_AddItemToArray(script->tests, json_steal(&owned));
}

static void deliver_rows(struct parser *parser)
{
	struct error err = {0};
	AUTO_JSON cJSON *rows = each_rows(parser->script, parser->test, &err);
	size_t bytes = parser->usage.bytes * (size_t)cJSON_GetArraySize(rows);
	int number = 0;

	parser->total.bytes += bytes;
	if (rows && parser->total.bytes > SCRIPT_MAX_FILE_BYTES) {
		error_set(&err, EXIT_INVALID, "its rows bring the file over the limit of %d bytes",
			  SCRIPT_MAX_FILE_BYTES);
		err.code = "E007";
		json_free_indirect(&rows);
	}
	if (!rows) {
		json_set_string(parser->if_no_rows, "code", err.code ? err.code : "E006");
		json_set_string(parser->if_no_rows, "message", err.text);
		add_error(parser, json_steal(&parser->if_no_rows));
	}
	JSON_EACH (row, parser->error_count ? NULL : rows)
		deliver(parser->script, each_test(parser->test, row, ++number));
}

static void finish_test(struct parser *parser)
{
	report_empty(parser, &parser->if_no_step);
	report_empty(parser, &parser->if_no_command);
	if (parser->if_no_rows)
		deliver_rows(parser);
	else if (parser->test && !parser->error_count)
		deliver(parser->script, json_steal(&parser->test));
	json_free_indirect(&parser->if_no_rows);
	json_free_indirect(&parser->test);
	parser->step = NULL;
	parser->usage = (struct usage){0};
}

static void begin_test(struct parser *parser, const struct source *source)
{
	finish_test(parser);
	parser->test =
		json_build("{type:'test', v:%d, file:%s, line:%d, name:'', covers:[], tags:[], "
			   "steps:[]}",
			   RECORD_VERSION, source->file, source->number);
}

static void begin_step(struct parser *parser, const struct source *source)
{
	json_free_indirect(&parser->if_no_step);
	parser->step = json_build("{name:'', line:%d, commands:[]}", source->number);
	json_append(parser->test, "steps", parser->step);
}

static int read_test(struct parser *parser, const struct source *source, struct line *line,
		     struct fault *fault)
{
	AUTO_FREE char *name = take_name(line, "E004", fault);

	if (!name)
		return -1;
	json_set_string(parser->test, "name", name);
	if (!text_set_add(&parser->names, name))
		return fault_set(fault, "E004", line->code, "this file has another test named '%s'",
				 name);
	parser->if_no_step = error_here(source, "E004", line->code, "this test has no step");
	return 0;
}

static int read_step(struct parser *parser, const struct source *source, struct line *line,
		     struct fault *fault)
{
	AUTO_FREE char *name = take_name(line, "E001", fault);

	if (!name)
		return -1;
	if (strcasecmp(name, "TODO name") == 0 && !parser->script->allow_unnamed) {
		fault_set(fault, "E001", line->code, "this step has not been given its name");
		return fault_hint(fault, "say what the step is for");
	}
	bool is_final = token_word_in(line->tokens, "finally");
	if (is_final && (source->includer || parser->script->is_fragment))
		return fault_set(fault, "E004", line->code, "a fragment has no 'finally'");
	if (source->includer)
		return 0;
	bool is_first = parser->step == json_first(json_get(parser->test, "steps"));
	json_set_string(parser->step, "name", name);
	json_set(parser->step, "finally", is_final ? cJSON_CreateTrue() : NULL);
	if (is_first ? is_final : json_bool(parser->step->prev, "finally"))
		return fault_set(fault, "E004", line->code,
				 "'finally' is the last step, and comes after another");
	if (is_first)
		parser->if_no_command = error_here(source, "E004", line->code,
						   "no step of this test has a command");
	return 0;
}

static int check_answer_file(const struct parser *parser, const struct source *source,
			     const struct line *line, struct fault *fault)
{
	const struct token *token = token_word_in(line->tokens, "mock") ? line->tokens : NULL;
	AUTO_BUF struct buf content = {0};
	struct error err;

	while (token && !token_key_in(token, "file"))
		token = token->next;
	if (!token || template_has_variable(token->value))
		return 0;
	AUTO_FREE char *name = template_display(token->value);
	AUTO_FREE char *folder = path_folder(source->file);
	AUTO_FREE char *path = path_join(folder, name);
	if (source_load_plain(parser->script, path, &content, &err) == 0)
		return 0;
	return fault_set(fault, err.code ? err.code : "E006", token->span, "%s", err.text);
}

/* `mock`, `set cookie:` and `set storage:` above the first step hold before `start` loads. */
static int read_setup(struct parser *parser, const struct source *source, struct line *line,
		      struct fault *fault)
{
	cJSON *command = take_command(line, source->number, fault);

	if (!command)
		return -1;
	json_append(parser->test, "setup", command);
	return check_answer_file(parser, source, line, fault);
}

static bool is_header(const struct parser *parser, const struct line *line)
{
	if (token_word_in(line->tokens, GRAMMAR_HEADERS))
		return true;
	return parser->test && !parser->step && !parser->script->is_fragment &&
	       (token_word_in(line->tokens, "mock clock") || line_stores(line));
}

static int read_command(struct parser *parser, const struct source *source, struct line *line,
			struct fault *fault)
{
	cJSON *command = take_command(line, source->number, fault);

	if (!command)
		return -1;
	bool stray = !parser->step && !parser->script->is_fragment;
	if (!parser->step)
		begin_step(parser, source);
	json_append(parser->step, "commands", command);
	if (stray) {
		fault_set(fault, "E004", line->code, "this command belongs to no step");
		return fault_hint(fault, "put a line such as step \"sign in\" above it");
	}
	if (source->includer)
		json_set_string(command, "file", source->file);
	fragment_add_via(parser, command, source->includer);
	if (json_is(command, "verb", "run"))
		return fragment_include(parser, source, command, line->code, fault);
	return check_answer_file(parser, source, line, fault);
}

static int read_statement(struct parser *parser, const struct source *source, struct line *line,
			  struct fault *fault)
{
	const struct token *first = line->tokens;

	if (token_word_in(first, "test"))
		return read_test(parser, source, line, fault);
	if (token_word_in(first, GRAMMAR_STEPS))
		return read_step(parser, source, line, fault);
	if (!is_header(parser, line))
		return read_command(parser, source, line, fault);
	if (source->includer)
		return fault_set(fault, "E004", first->span, "a fragment has no header");
	if (json_first(json_get(parser->test, "steps")))
		return fault_set(fault, "E004", first->span, "'%s' belongs above the first step",
				 first->value);
	if (token_word_in(first, "mock set"))
		return read_setup(parser, source, line, fault);
	if (take_header(line, source->number, parser->test, fault) < 0)
		return -1;
	if (token_word_in(first, "each"))
		parser->if_no_rows = error_here(source, "E006", first->next->span, "");
	return 0;
}

/* Opens the test or step that a line starts, even a faulty line, so that one fault is one error. */
static void place(struct parser *parser, const struct source *source, const struct line *line)
{
	const struct token *first = line->tokens;
	bool step = token_word_in(first, GRAMMAR_STEPS);
	bool header = is_header(parser, line);
	bool known = step || header || verb_find(first->value);
	bool headless = !parser->test && !token_word_in(first, "test");

	if (source->includer)
		return;
	if (headless || token_word_in(first, "test"))
		begin_test(parser, source);
	if (headless && known && !parser->script->is_fragment)
		add_error(parser, error_here(source, "E004", first->span,
					     "a script starts with a line such as test \"name\""));
	if (step) {
		begin_step(parser, source);
	} else if (!header) {
		json_free_indirect(&parser->if_no_step);
		json_free_indirect(&parser->if_no_command);
	}
}

static void parser_read(struct parser *parser, struct source *source, const char *text)
{
	for (struct span span; !parser->stopped && line_next(&text, &span);) {
		AUTO_FREE char *copy = span_text(span);
		AUTO_LINE struct line line;
		struct fault fault;

		source->number++;
		source->text = copy;
		int outcome = line_lex(copy, &line, &fault);
		if (outcome < 0)
			fault_is_foreign(copy, &fault);
		if (line.tokens)
			place(parser, source, &line);
		usage_spend(&parser->usage, &line, span.end - span.start);
		usage_spend(&parser->total, &line, span.end - span.start);
		if (outcome == 0)
			outcome = usage_check(parser, line.code, &fault);
		if (outcome == 0 && line.tokens)
			outcome = read_statement(parser, source, &line, &fault);
		if (outcome < 0)
			add_error(parser, fault_record(&fault, source->file, source->number, copy));
		source->text = NULL;
	}
}

static int refuse(struct script *script, const char *file, const char *code, const char *message)
{
	script_release(script);
	script->tests = cJSON_CreateArray();
	script->errors = json_build("[{type:'error', v:%d, code:%s, file:%s, line:1, column:1, "
				    "message:%s}]",
				    RECORD_VERSION, code, file, message);
	return -1;
}

static int parse_text(struct script *script, const char *file, const char *text)
{
	AUTO_FREE char *identity = source_identity(file);
	struct source source = {.file = file, .identity = identity};
	struct parser parser = {
		.script = script, .read = parser_read, .faulty = cJSON_CreateArray()};

	script->tests = cJSON_CreateArray();
	script->errors = cJSON_CreateArray();
	parser_read(&parser, &source, text);
	finish_test(&parser);
	text_set_release(&parser.names);
	cJSON_Delete(parser.faulty);
	if (!parser.error_count)
		return 0;
	cJSON_Delete(script->tests);
	script->tests = cJSON_CreateArray();
	return -1;
}

int script_parse(struct script *script, const char *file, const char *bytes, size_t length)
{
	AUTO_BUF struct buf content = {0};
	struct error err;

	if (length > SCRIPT_MAX_BYTES) {
		error_set(&err, EXIT_INVALID, "it is over the limit of %d bytes", SCRIPT_MAX_BYTES);
		return refuse(script, file, "E007", err.text);
	}
	buf_add(&content, bytes, length);
	if (encoding_to_utf8(&content, &err) < 0)
		return refuse(script, file, "E003", err.text);
	enum shape shape = source_shape(buf_text(&content), false);
	script->is_fragment = shape != SHAPE_TESTS;
	if (script->is_fragment && !script->allow_fragment)
		return refuse(
			script, file, "E004",
			shape == SHAPE_EMPTY
				? "this file holds no test"
				: "this file has no 'test' line, so it is a fragment: include "
				  "it with 'run', or give it one");
	return parse_text(script, file, buf_text(&content));
}

int script_parse_file(struct script *script, const char *path)
{
	AUTO_BUF struct buf content = {0};
	struct error err;
	int outcome = text_equals(path, "-")
			      ? fd_read_all(STDIN_FILENO, SCRIPT_MAX_BYTES, &content, &err)
			      : source_load(script, path, &content, &err);

	if (outcome < 0)
		return refuse(script, path, err.code ? err.code : "E008", err.text);
	return script_parse(script, path, buf_text(&content), content.length);
}

void script_release(struct script *script)
{
	json_free_indirect(&script->tests);
	json_free_indirect(&script->errors);
}
