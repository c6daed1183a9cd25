/* The lock's effects, which the exported action is held to. */
#include "language/export/writer.h"
#include "language/lock/lock.h"

static void write_effect(struct writer *writer, const cJSON *effect)
{
	static const char *const fields[] = {"kind", "method", "url"};

	write_comma(writer);
	write_code(writer, "{");
	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		if (!json_string(effect, fields[i]))
			continue;
		write_property(writer, fields[i]);
		write_string(&writer->out, json_text(effect, fields[i]));
	}
	write_code(writer, json_bool(effect, "ok") ? ", ok: true" : "");
	write_code(writer, json_bool(effect, "slow") ? ", slow: true }" : " }");
}

/* Only navigations and writes are gates. Returns the text, and writes nothing. */
static char *effects_text(struct writer *writer, const cJSON *row)
{
	size_t start = writer->out.length;

	write_code(writer, "[");
	JSON_EACH (effect, lock_effects(writer->lock, row, writer->command)) {
		if (text_has_word("write navigation", json_text(effect, "kind")))
			write_effect(writer, effect);
	}
	write_code(writer, "]");
	char *text = xstrdup(writer->out.data + start);
	buf_truncate(&writer->out, start);
	return text;
}

void write_effects(struct writer *writer)
{
	AUTO_FREE char *first = effects_text(writer, writer->test);
	AUTO_BUF struct buf by_row = {0};
	bool differ = false;

	for (const cJSON *row = writer->test; row; row = next_row(row)) {
		AUTO_FREE char *text = effects_text(writer, row);

		differ |= !text_equals(text, first);
		buf_format(&by_row, "%s%s", by_row.length ? ", " : "", text);
	}
	if (!differ && text_equals(first, "[]"))
		return;
	write_property(writer, "effects");
	if (differ)
		buf_format(&writer->out, "[%s][fixtures.row ?? 0]", buf_text(&by_row));
	else
		write_code(writer, first);
}
