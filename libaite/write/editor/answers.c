#include "write/editor/answers.h"

#include "core/base/file.h"
#include "language/script/format.h"
#include "language/script/grammar.h"
#include "language/script/token.h"
#include "write/editor/complete.h"
#include "write/editor/findings.h"
#include "write/editor/manual.h"
#include "write/editor/names.h"
#include "write/editor/trail.h"

/* The protocol's numbers. */
enum {
	ITEM_FUNCTION = 3,
	ITEM_VARIABLE = 6,
	ITEM_PROPERTY = 10,
	ITEM_REFERENCE = 18,
	ITEM_ENUM_MEMBER = 20,
	SYMBOL_METHOD = 6,
	SYMBOL_FUNCTION = 12,
};

static const struct row *row_of(const struct request *request)
{
	return &request->document->rows[request->row];
}

static int item_kind(const cJSON *item)
{
	if (json_is(item, "kind", "command"))
		return ITEM_FUNCTION;
	if (json_is(item, "kind", "variable"))
		return ITEM_VARIABLE;
	if (json_is(item, "kind", "target"))
		return ITEM_REFERENCE;
	return json_is(item, "kind", "key") ? ITEM_PROPERTY : ITEM_ENUM_MEMBER;
}

static bool is_in_header(const struct document *document, int row)
{
	while (row-- > 0) {
		enum row_kind kind = document->rows[row].kind;

		if (kind != ROW_BLANK)
			return kind == ROW_TEST || kind == ROW_HEADER;
	}
	return false;
}

/* An editor may have closed the quote or the braces already. */
static const char *past_closers(const char *at, const char *text)
{
	const char *closer = text_ends(text, "}}") ? "}}" : text_ends(text, "\"") ? "\"" : "";

	return text_starts(at, closer) ? at + strlen(closer) : at;
}

cJSON *answer_completion(const struct request *request)
{
	const struct document *document = request->document;
	const char *line = row_of(request)->text;
	AUTO_FREE char *typed = xstrndup(line, request->at - line);
	AUTO_JSON cJSON *names = names_before(request->workspace, document, request->row);
	AUTO_JSON cJSON *targets =
		trail_targets(&request->buffer->last_run, document, request->row);
	struct line_context known = {is_in_header(document, request->row), false, names, targets};
	const char *start;
	AUTO_JSON cJSON *found = complete_line(typed, &known, &start);
	cJSON *items = cJSON_CreateArray();
	int rank = 0;

	JSON_EACH (item, found) {
		const char *text = json_text(item, "text");
		struct span replaced = {line + (start - typed),
					*start || text_ends(text, "}}")
						? past_closers(request->at, text)
						: request->at};
		AUTO_FREE char *order = xformat("%05d", rank++);

		cJSON_AddItemToArray(
			items, json_build("{label:%s, kind:%d, detail:%s, sortText:%s, "
					  "textEdit:{range:%J, newText:%s}}",
					  text, item_kind(item), json_string(item, "detail"), order,
					  document_range(document, request->row, replaced), text));
	}
	return items;
}

static char *explain_name(const struct request *request, const char *name)
{
	AUTO_JSON cJSON *names = names_before(request->workspace, request->document, request->row);
	const char *source = json_string(json_get(names, name), "source");
	const char *colon = strchr(name, ':');
	AUTO_FREE char *word =
		colon ? xformat("{{%.*s:", (int)(colon - name), name)
		      : xformat("{{%s}}", text_equals(name, "runid") ? name : "name");

	return source ? xformat("    %s", source) : manual_entry(request->manual, word);
}

static char *explain_token(const struct request *request, const struct token *token)
{
	const struct token *first = row_of(request)->line.tokens;
	const struct verb *verb = verb_find(first->value);

	if (token->key) {
		AUTO_FREE char *partial = xformat("%s~:", token->key);
		AUTO_FREE char *key = xformat("%s:", token->key);
		char *entry = token->partial ? manual_entry(request->manual, partial) : NULL;

		return entry ? entry : manual_entry(request->manual, key);
	}
	if (token != first)
		return verb && token_word_in(token, verb->bare)
			       ? manual_entry(request->manual, token->value)
			       : NULL;
	if (!verb && !token_word_in(token, GRAMMAR_STEPS " " GRAMMAR_HEADERS))
		return NULL;
	AUTO_FREE char *entry = manual_entry(request->manual, token->value);
	if (!verb)
		return entry ? xstrdup(entry) : NULL;
	return xformat("```aite\n%s\n```\n\n%s", verb->example, entry ? entry : "");
}

cJSON *answer_hover(const struct request *request)
{
	const struct token *token = row_token_at(row_of(request), request->at);
	AUTO_FREE char *name = name_at(row_of(request), request->at);
	AUTO_FREE char *text = name    ? explain_name(request, name)
			       : token ? explain_token(request, token)
				       : NULL;

	return text ? json_build("{contents:{kind:'markdown', value:%s}}", text) : NULL;
}

static cJSON *location(const struct request *request, const char *path, const cJSON *range)
{
	bool is_here = !path || text_equals(path, request->document->path);
	AUTO_FREE char *uri = is_here ? xstrdup(request->buffer->uri) : uri_from_path(path);

	return json_build("{uri:%s, range:%j}", uri, range);
}

cJSON *answer_definition(const struct request *request)
{
	AUTO_FREE char *name = name_at(row_of(request), request->at);
	AUTO_JSON cJSON *names = names_before(request->workspace, request->document, request->row);
	const cJSON *setting = name ? json_get(names, name) : NULL;
	AUTO_FREE char *path =
		document_path_to(request->document, row_value(row_of(request), "run each"));
	AUTO_JSON cJSON *top =
		json_build("{start:{line:0, character:0}, end:{line:0, character:0}}");

	if (setting)
		return location(request, json_string(setting, "path"), json_get(setting, "range"));
	return !name && path && file_exists(path) ? location(request, path, top) : NULL;
}

static cJSON *symbol(const struct document *document, int row)
{
	const struct row *at = &document->rows[row];
	AUTO_FREE char *written = row_name(at);
	AUTO_FREE char *name = text_collapse(written);

	return json_build("{name:%s, kind:%d, range:%J, selectionRange:%J, children:[]}",
			  *name ? name : at->line.tokens->value,
			  at->kind == ROW_TEST ? SYMBOL_FUNCTION : SYMBOL_METHOD,
			  document_rows_range(document, row, document_block_end(document, row)),
			  document_range(document, row, at->line.code));
}

cJSON *answer_symbols(const struct request *request)
{
	const struct document *document = request->document;
	cJSON *symbols = cJSON_CreateArray();
	cJSON *steps = symbols;

	for (int i = 0; i < document->count; i++) {
		if (document->rows[i].kind == ROW_STEP) {
			cJSON_AddItemToArray(steps, symbol(document, i));
		} else if (document->rows[i].kind == ROW_TEST) {
			cJSON *test = symbol(document, i);

			cJSON_AddItemToArray(symbols, test);
			steps = json_get(test, "children");
		}
	}
	return symbols;
}

/* Takes the arguments. The editor starts `aite` with them, in a terminal of its own. */
static void add_lens(cJSON *lenses, const struct request *request, int row, const char *title,
		     cJSON *args)
{
	cJSON_AddItemToArray(lenses,
			     json_build("{range:%J, command:{title:%s, command:'aite.terminal', "
					"arguments:[{cwd:%s, args:%J}]}}",
					document_rows_range(request->document, row, row), title,
					request->buffer->last_run.folder, args));
}

static void add_lenses(cJSON *lenses, const struct request *request, int row, const char *file)
{
	const struct row *at = &request->document->rows[row];
	AUTO_FREE char *name = row_name(at);
	AUTO_FREE char *choice = xformat("--name=%s", name);
	AUTO_FREE char *place = xformat("%s:%d", file, row + 1);

	if (at->kind == ROW_STEP) {
		add_lens(lenses, request, row, "Debug to here",
			 json_build("['debug', '--', %s]", place));
		return;
	}
	add_lens(lenses, request, row, "Run", json_build("['run', %s, '--', %s]", choice, file));
	add_lens(lenses, request, row, "Debug",
		 json_build("['debug', %s, '--', %s]", choice, file));
}

cJSON *answer_lenses(const struct request *request)
{
	const struct document *document = request->document;

	if (!document->path)
		return NULL;
	AUTO_FREE char *file = path_relative(request->buffer->last_run.folder, document->path);
	cJSON *lenses = cJSON_CreateArray();
	for (int i = 0; i < document->count; i++) {
		const struct row *row = &document->rows[i];

		if (row->kind == ROW_TEST || (row->kind == ROW_STEP && row->test >= 0))
			add_lenses(lenses, request, i, file);
	}
	return lenses;
}

static int line_of(const cJSON *holder, const char *end)
{
	return json_int(json_get(json_get(holder, "range"), end), "line", 0);
}

static cJSON *action(const struct request *request, const cJSON *finding)
{
	const cJSON *fix = json_get(finding, "fix");
	cJSON *changes = cJSON_CreateObject();

	json_set(changes, request->buffer->uri,
		 json_build("[{range:%j, newText:%j}]", json_get(fix, "range"),
			    json_get(fix, "newText")));
	return json_build("{title:%j, kind:'quickfix', isPreferred:%j, diagnostics:[%j], "
			  "edit:{changes:%J}}",
			  json_get(fix, "title"), json_get(fix, "isPreferred"),
			  json_get(finding, "diagnostic"), changes);
}

cJSON *answer_actions(const struct request *request)
{
	cJSON *actions = cJSON_CreateArray();

	JSON_EACH (finding, request->buffer->findings) {
		int line = line_of(json_get(finding, "diagnostic"), "start");

		if (json_get(finding, "fix") && line >= line_of(request->params, "start") &&
		    line <= line_of(request->params, "end"))
			cJSON_AddItemToArray(actions, action(request, finding));
	}
	return actions;
}

cJSON *answer_formatting(const struct request *request)
{
	const struct document *document = request->document;
	AUTO_JSON cJSON *errors = findings_errors(request->workspace, document, false);
	AUTO_FREE char *formatted = json_first(errors) ? NULL : script_format(document->text);

	if (!formatted || text_equals(formatted, document->text))
		return NULL;
	return json_build("[{range:%J, newText:%s}]",
			  document_rows_range(document, 0, document->count - 1), formatted);
}
