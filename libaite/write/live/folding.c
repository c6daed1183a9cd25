#include "write/live/folding.h"

#include "repair/lock/run_values.h"

enum {
	ROWS_SHOWN = 2,
	LONGEST_ROW = 20, /* in items */
};

static char *id_in(const cJSON *item)
{
	AUTO_FREE char *words = xformat("%s %s %s", json_text(item, "words"),
					json_text(item, "text"), json_text(item, "heading"));

	return run_values_find_id(words);
}

/* A row runs from the first item with one run's id to the first with another's. 0 if none follows.
 */
static int row_length(const cJSON *first, const char *id)
{
	int length = 0;

	for (const cJSON *item = first; item && length <= LONGEST_ROW;
	     item = item->next, length++) {
		AUTO_FREE char *other = id_in(item);

		if (other && !text_equals(other, id))
			return length;
	}
	return 0;
}

static void move_items(cJSON *from, cJSON *to, int count)
{
	while (count-- > 0)
		cJSON_AddItemToArray(to, cJSON_DetachItemFromArray(from, 0));
}

static void tell_folded(cJSON *items, int rows)
{
	AUTO_FREE char *text = xformat("… %d more rows like these, left by other runs", rows);

	if (rows > 0)
		cJSON_AddItemToArray(items, json_build("{text:%s}", text));
}

/* Only a row as long as the one before is like it: a longer one has something else after it. */
void folding_leftovers(cJSON *items, const char *runid)
{
	AUTO_JSON cJSON *unread = cJSON_CreateArray();
	AUTO_JSON cJSON *folded = cJSON_CreateArray();
	int last_length = 0;
	int alike = 0;

	move_items(items, unread, cJSON_GetArraySize(items));
	while (json_first(unread)) {
		AUTO_FREE char *id = id_in(json_first(unread));
		int length = id && !text_equals(id, runid) ? row_length(json_first(unread), id) : 0;

		if (!length || length != last_length) {
			tell_folded(items, alike - ROWS_SHOWN);
			alike = 0;
		}
		alike += length > 0;
		last_length = length;
		move_items(unread, alike > ROWS_SHOWN ? folded : items, length ? length : 1);
	}
}
