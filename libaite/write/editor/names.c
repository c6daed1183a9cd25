#include "write/editor/names.h"

#include <sys/param.h>

#include "core/base/text_set.h"
#include "language/script/bounds.h"
#include "language/script/rows.h"
#include "language/script/statement.h"
#include "language/script/template.h"

struct search {
	const struct workspace *workspace;
	cJSON *names;
	void *fragments; /* a text_set of those that have been read */
	int depth;
};

static void search_rows(struct search *search, const struct document *document, int first, int end);

static bool is_name(const char *text)
{
	return *text && !text[template_name_length(text)];
}

static void add_name(struct search *search, const char *name, const struct document *document,
		     int row, const struct token *token)
{
	AUTO_FREE char *source = span_text(document->rows[row].line.code);

	if (is_name(name))
		json_set(search->names, name,
			 json_build("{path:%s, range:%J, source:%s}", document->path,
				    document_range(document, row, token->span), source));
}

static void search_fragment(struct search *search, const char *path)
{
	AUTO_DOCUMENT struct document fragment = {0};

	if (!path || search->depth == SCRIPT_MAX_INCLUDE_DEPTH ||
	    !text_set_add(&search->fragments, path))
		return;
	AUTO_FREE char *text = workspace_text(search->workspace, path);
	document_read(&fragment, path, text ? text : "");
	search->depth++;
	search_rows(search, &fragment, 0, fragment.count);
	search->depth--;
}

static void search_run(struct search *search, const struct document *document, int row)
{
	AUTO_FREE char *path = document_path_to(document, row_value(&document->rows[row], "run"));

	for (const struct token *token = document->rows[row].line.tokens; token;
	     token = token->next) {
		if (token->key && !token_key_in(token, "timeout"))
			add_name(search, token->key, document, row, token);
	}
	search_fragment(search, path);
}

static void search_columns(struct search *search, const struct document *document, int row)
{
	const struct token *file = row_value(&document->rows[row], "each");
	AUTO_FREE char *path = document_path_to(document, file);
	AUTO_FREE char *text = workspace_text(search->workspace, path);
	AUTO_JSON cJSON *wanted = cJSON_CreateObject();
	struct error unreadable;
	AUTO_JSON cJSON *rows = text ? rows_parse(text, wanted, &unreadable) : NULL;

	JSON_EACH (column, json_first(rows))
		add_name(search, column->string, document, row, file);
}

static void search_rows(struct search *search, const struct document *document, int first, int end)
{
	for (int i = first; i < end; i++) {
		const struct line *line = &document->rows[i].line;
		const struct token *variable = row_value(&document->rows[i], "set capture");

		if (variable && !line_stores(line))
			add_name(search, variable->value, document, i, variable);
		else if (token_word_in(line->tokens, "run"))
			search_run(search, document, i);
		else if (token_word_in(line->tokens, "each"))
			search_columns(search, document, i);
	}
}

cJSON *names_before(const struct workspace *workspace, const struct document *document, int row)
{
	struct search search = {workspace, .names = cJSON_CreateObject()};

	search_rows(&search, document, MAX(document->rows[row].test, 0), row);
	text_set_release(&search.fragments);
	return search.names;
}

char *name_at(const struct row *row, const char *at)
{
	const struct token *token = row_token_at(row, at);

	if (!token)
		return NULL;
	for (const char *open = token->span.start; (open = strstr(open, "{{")) && open <= at;
	     open++) {
		size_t length = template_variable_length(open);

		if (length && at < open + length)
			return xstrndup(open + 2, length - 4);
	}
	return token_key_in(token, "var from") ? xstrdup(token->value) : NULL;
}
