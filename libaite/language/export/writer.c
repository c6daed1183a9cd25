/* Script text as TypeScript literals, from which it cannot break out. */
#include "language/export/writer.h"

#include "core/base/file.h"
#include "core/stream/record.h"
#include "language/script/template.h"

static void write_escaped(struct buf *out, const char *text, char quote)
{
	while (*text) {
		int32_t c = text_next(&text);

		if (c == '\n')
			buf_add_text(out, "\\n");
		else if (c < ' ' || (c >= 0x7F && c <= 0xA0) || (c >= 0x200B && c <= 0x200F) ||
			 (c >= 0x2028 && c <= 0x202F) || (c >= 0x2066 && c <= 0x2069))
			buf_format(out, "\\u%04x", (unsigned)c);
		else if (c == quote || c == '\\' || (quote == '`' && c == '$' && *text == '{'))
			buf_format(out, "\\%c", c);
		else
			text_add_codepoint(out, c);
	}
}

void write_string(struct buf *out, const char *text)
{
	char quote = strchr(text, '"') && !strchr(text, '\'') ? '\'' : '"';

	buf_add_char(out, quote);
	write_escaped(out, text, quote);
	buf_add_char(out, quote);
}

static bool is_identifier(const char *name)
{
	return !strpbrk(name, "-.");
}

void write_key(struct buf *out, const char *name)
{
	if (is_identifier(name))
		buf_add_text(out, name);
	else
		write_string(out, name);
}

void write_import(struct writer *writer, const char *name)
{
	json_set_bool(writer->imports, name, true);
	buf_add_text(&writer->out, name);
}

void writer_refuse(struct writer *writer, const char *why)
{
	const cJSON *place = json_get(writer->command, "file") ? writer->command : writer->test;

	cJSON_AddItemToArray(writer->refusals,
			     json_build("{type:'error', v:%d, code:'E002', file:%s, line:%d, "
					"column:1, message:%s}",
					RECORD_VERSION, json_text(place, "file"),
					json_int(writer->command, "line", 1), why));
}

void write_variable(struct writer *writer, const char *name, bool assigned)
{
	const char *colon = strchr(name, ':');

	if (colon) {
		write_import(writer, text_starts(name, "totp:") ? "totp" : "env");
		buf_add_char(&writer->out, '(');
		write_string(&writer->out, colon + 1);
		buf_add_char(&writer->out, ')');
		return;
	}
	if (text_equals(name, "runid") && !assigned) {
		buf_add_text(&writer->out, "flow.runid");
		return;
	}
	if (text_has_word("__proto__ runid", name))
		writer_refuse(writer, "cannot export a variable with this name");
	bool is_new = !json_get(writer->locals, name) && !json_get(writer->inputs, name);
	if (is_new && !assigned && writer->has_called &&
	    !json_get(json_get(writer->test, "vars"), name)) {
		buf_add_text(&writer->out, "flow.given(");
		write_string(&writer->out, name);
		buf_add_char(&writer->out, ')');
		return;
	}
	if (is_new)
		json_set_bool(assigned ? writer->locals : writer->inputs, name, true);
	buf_add_text(&writer->out, is_identifier(name) ? "vars." : "vars[");
	write_key(&writer->out, name);
	buf_add_text(&writer->out, is_identifier(name) ? "" : "]");
}

static int write_piece(const char *piece, bool is_variable, void *arg, struct error *err)
{
	struct writer *writer = arg;

	(void)err;
	if (!is_variable) {
		write_escaped(&writer->out, piece, '`');
		return 0;
	}
	buf_add_text(&writer->out, "${");
	write_variable(writer, piece, false);
	buf_add_char(&writer->out, '}');
	return 0;
}

void write_value(struct writer *writer, const char *template, const char *tag)
{
	size_t length = strlen(template);

	if (!template_has_variable(template)) {
		AUTO_FREE char *text = template_display(template);

		write_string(&writer->out, text);
	} else if (!tag && template_variable_length(template) == length) {
		AUTO_FREE char *name = xstrndup(template + 2, length - 4);

		write_variable(writer, name, false);
	} else {
		if (tag)
			write_import(writer, tag);
		buf_add_char(&writer->out, '`');
		template_each(template, write_piece, writer, NULL);
		buf_add_char(&writer->out, '`');
	}
}

/* Absolute, with a final slash. The end of the path need not exist yet. */
static char *resolved(const char *path)
{
	AUTO_FREE char *real = realpath(path, NULL);
	AUTO_FREE char *parent = path_folder(path);
	AUTO_FREE char *copy = xstrdup(path);

	if (real || text_equals(parent, path))
		return path_join(real ? real : path, "");
	while (text_ends(copy, "/"))
		copy[strlen(copy) - 1] = '\0';
	AUTO_FREE char *above = resolved(parent);
	return xformat("%s%s/", above, path_name(copy));
}

char *path_from_output(const char *folder, const char *path)
{
	AUTO_FREE char *from = resolved(folder);
	AUTO_FREE char *to = resolved(path);
	struct buf way = {0};
	size_t shared = 0;

	for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
		if (from[i] == '/')
			shared = i + 1;
	}
	for (const char *at = from + shared; (at = strchr(at, '/')); at++)
		buf_add_text(&way, "../");
	buf_add_text(&way, to + shared);
	if (!way.length)
		return xstrdup(".");
	buf_truncate(&way, way.length - 1);
	return buf_detach(&way);
}

void write_path(struct writer *writer, const char *template)
{
	const cJSON *place = json_get(writer->command, "file") ? writer->command : writer->test;
	AUTO_FREE char *folder = path_folder(json_text(place, "file"));
	AUTO_FREE char *way = path_from_output(writer->folder, folder);

	write_import(writer, "beside");
	buf_add_char(&writer->out, '(');
	write_string(&writer->out, way);
	if (*template) {
		buf_add_text(&writer->out, ", ");
		write_value(writer, template, NULL);
	}
	buf_add_char(&writer->out, ')');
}

void write_code(struct writer *writer, const char *text)
{
	buf_add_text(&writer->out, text);
}

void write_comma(struct writer *writer)
{
	char last = writer->out.data[writer->out.length - 1];

	write_code(writer, last == '{' ? " " : strchr("([", last) ? "" : ", ");
}

void write_property(struct writer *writer, const char *name)
{
	write_comma(writer);
	buf_format(&writer->out, "%s: ", name);
}

void write_text_property(struct writer *writer, const char *name, const char *template)
{
	if (!template)
		return;
	write_property(writer, name);
	write_value(writer, template, NULL);
}

const cJSON *next_row(const cJSON *test)
{
	return json_int(json_get(test->next, "each"), "row", 1) > 1 ? test->next : NULL;
}
