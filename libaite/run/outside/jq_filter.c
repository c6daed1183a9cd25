#include "run/outside/jq_filter.h"

#include <ctype.h>
#include <float.h>
#include <jq.h>

#include "core/base/json_number.h"
#include "run/outside/long_numbers.h"

/* Takes value. */
static void add_value(struct buf *text, jv value)
{
	if (jv_get_kind(value) != JV_KIND_STRING)
		value = jv_dump_string(value, JV_PRINT_INDENT_FLAGS(2));
	AUTO_FREE char *valid =
		text_from_bytes(jv_string_value(value), jv_string_length_bytes(jv_copy(value)));
	buf_add_text(text, valid);
	jv_free(value);
}

static void on_compile_error(void *text, jv message)
{
	if (!((struct buf *)text)->length)
		add_value(text, message);
}

/* jq quotes the first few bytes of a value, and a piece of a secret is past masking. */
static void add_runtime_error(struct buf *text, jv message)
{
	AUTO_BUF struct buf said = {0};

	add_value(&said, message);
	const char *rest = buf_text(&said);
	buf_add_text(text, "a jq error: ");
	for (const char *cut; (cut = strstr(rest, "...)")); rest = cut + strlen("...)")) {
		const char *open = memchr(rest, '(', cut - rest);

		buf_format(text, "%.*s(…)", open ? (int)(open - rest) : 0, rest);
	}
	buf_add_text(text, rest);
}

/* Takes value. jq 1.7 keeps a number's spelling, 1.50 say, where 1.6 keeps only its double. */
static jv as_doubles(jv value)
{
	jv_kind kind = jv_get_kind(value);

	if (kind == JV_KIND_NUMBER)
		return jv_number(jv_number_value(value));
	if (kind != JV_KIND_ARRAY && kind != JV_KIND_OBJECT)
		return value;
	jv keys = jv_keys_unsorted(jv_copy(value));
	for (int i = 0; i < jv_array_length(jv_copy(keys)); i++) {
		jv key = jv_array_get(jv_copy(keys), i);
		jv item = as_doubles(jv_get(jv_copy(value), jv_copy(key)));

		value = jv_set(value, key, item);
	}
	jv_free(keys);
	return value;
}

/* jq spells 0.00001 as 1e-05. */
static bool is_tiny(const char *number, size_t length)
{
	return text_starts(number + (*number == '-'), "0.0000") &&
	       strcspn(number, "eE") >= length && strtod(number, NULL) != 0;
}

/* Takes `written`, which has numbers by how jq spells them: false where two share a spelling. */
static jv note_spelling(jv written, double stand_in, const char *number, size_t length)
{
	jv exact = jv_string_sized(number, (int)length);
	jv rounded = jv_dump_string(jv_number(stand_in), 0);
	jv earlier = jv_object_get(jv_copy(written), jv_copy(rounded));

	if (jv_is_valid(earlier) && !jv_equal(earlier, jv_copy(exact)))
		exact = jv_false();
	return jv_object_set(written, rounded, exact);
}

/* The numbers that jq would not print with their own digits. */
static jv spellings_of(const struct long_numbers *numbers, const char *body)
{
	jv written = jv_object();
	size_t length;

	for (size_t i = 0; i < numbers->count; i++)
		written = note_spelling(written, numbers->all[i].stand_in, numbers->all[i].digits,
					strlen(numbers->all[i].digits));
	for (const char *at = body; (at = json_number_next(at, &length)); at += length) {
		bool tiny = is_tiny(at, length);
		size_t kept = length;

		while (tiny && at[kept - 1] == '0')
			kept--;
		if (tiny || length > DBL_DIG)
			written = note_spelling(written, long_numbers_stand_in(numbers, at, length),
						at, kept);
	}
	return written;
}

static size_t number_length(const char *number)
{
	size_t length = 1 + strspn(number + 1, ".0123456789");

	if (text_starts(number + length, "e+") || text_starts(number + length, "e-"))
		length += 2 + strspn(number + length + 2, "0123456789");
	return length;
}

/* jq 1.6 would print 9007199254740993 as 9007199254740992, and so pass a wrong check. */
static enum filter_outcome restore_numbers(jv written, const char *value, struct buf *text)
{
	while (*value) {
		bool is_number = isdigit((unsigned char)value[*value == '-']);
		size_t length = is_number ? number_length(value) : 1;
		jv exact = length > 1 ? jv_object_get(jv_copy(written),
						      jv_string_sized(value, (int)length))
				      : jv_invalid();

		if (jv_get_kind(exact) == JV_KIND_FALSE) {
			buf_truncate(text, 0);
			buf_format(text, "one of several numbers that jq rounds to %.*s",
				   (int)length, value);
			return FILTER_NO_VALUE;
		}
		if (jv_is_valid(exact))
			add_value(text, exact);
		else
			buf_add(text, value, length);
		value += length;
	}
	return FILTER_VALUE;
}

static enum filter_outcome take_one_value(jq_state *jq, jv written, struct buf *text)
{
	jv first = jq_next(jq);
	jv second = jv_is_valid(first) ? jq_next(jq) : jv_copy(first);
	AUTO_BUF struct buf value = {0};

	if (jv_is_valid(second))
		buf_add_text(text, "more than one value");
	else if (jv_invalid_has_msg(jv_copy(second)))
		add_runtime_error(text, jv_invalid_get_msg(second));
	else if (!jv_is_valid(first))
		buf_add_text(text, "no value");
	else if (jv_get_kind(first) == JV_KIND_NULL)
		buf_add_text(text, "null");
	if (text->length)
		return FILTER_NO_VALUE;
	add_value(&value, as_doubles(first));
	return restore_numbers(written, buf_text(&value), text);
}

/* The child exits next, so nothing of jq's is freed. */
enum filter_outcome jq_filter_run(const char *filter, const struct buf *body, struct buf *text)
{
	jq_state *jq = jq_init();
	struct long_numbers numbers = {0};

	long_numbers_collect(&numbers, buf_text(body), filter);
	AUTO_FREE char *code = long_numbers_replace_in_filter(&numbers, filter);
	AUTO_FREE char *data = long_numbers_replace_in_body(&numbers, buf_text(body));
	jv written = spellings_of(&numbers, buf_text(body));
	long_numbers_release(&numbers);
	jq_set_error_cb(jq, on_compile_error, text);
	jq_set_attr(jq, jv_string("JQ_LIBRARY_PATH"), jv_array());
	jq_set_attr(jq, jv_string("JQ_ORIGIN"), jv_string("/"));
	if (!jq_compile(jq, code))
		return FILTER_MALFORMED;
	jv input = strlen(buf_text(body)) == body->length ? jv_parse(data) : jv_invalid();
	if (!jv_is_valid(input)) {
		AUTO_FREE char *valid = text_from_bytes(buf_text(body), body->length);

		buf_format(text, *valid ? "a body that is not JSON: %s" : "an empty body%s", valid);
		return FILTER_NO_VALUE;
	}
	jq_start(jq, as_doubles(input), 0);
	return take_one_value(jq, written, text);
}
