#include "language/lock/lock.h"

enum {
	ENTRY_FIELD_DEPTH = 5 /* the lock, its tests, a test, a step, an entry, then its fields */
};

static int by_key(const void *a, const void *b)
{
	return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

/* An object's fields by name, or an array's items as they are; ends with NULL. */
static const cJSON **children_of(const cJSON *value)
{
	const cJSON **children = xcalloc((size_t)cJSON_GetArraySize(value) + 1, sizeof(cJSON *));
	size_t count = 0;

	JSON_EACH (child, value)
		children[count++] = child;
	if (cJSON_IsObject(value))
		qsort(children, count, sizeof(cJSON *), by_key);
	return children;
}

static void print_value(struct buf *out, const cJSON *value, int depth)
{
	bool object = cJSON_IsObject(value);
	bool is_list = !object || text_equals(value->string, "rows");
	bool one_line = depth > ENTRY_FIELD_DEPTH || (depth == ENTRY_FIELD_DEPTH && !is_list);

	if (!json_first(value)) {
		AUTO_FREE char *text = json_print(value);

		buf_add_text(out, text);
		return;
	}
	AUTO_FREE const cJSON **children = children_of(value);
	buf_add_char(out, object ? '{' : '[');
	for (const cJSON **child = children; *child; child++) {
		if (!one_line)
			buf_format(out, "\n%*s", 2 * (depth + 1), "");
		if (object) {
			json_quote(out, (*child)->string);
			buf_add_text(out, ": ");
		}
		print_value(out, *child, depth + 1);
		if (child[1])
			buf_add_text(out, one_line ? ", " : ",");
	}
	if (!one_line)
		buf_format(out, "\n%*s", 2 * depth, "");
	buf_add_char(out, object ? '}' : ']');
}

char *lock_print(const cJSON *lock)
{
	struct buf out = {0};

	print_value(&out, lock, 0);
	buf_add_char(&out, '\n');
	return buf_detach(&out);
}
