#include "triage/verdict/bag.h"

#include <utf8proc.h>

void bag_add(struct bag *bag, const char *text)
{
	if ((bag->length & (bag->length - 1)) == 0)
		bag->items = xreallocarray(bag->items, 2 * bag->length + 1, sizeof(*bag->items));
	bag->items[bag->length++] = (struct bag_item){xstrdup(text), 1};
	bag->sorted = false;
}

static bool is_word_part(int32_t codepoint)
{
	utf8proc_category_t category = utf8proc_category(codepoint);

	return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

cJSON *words_of(const char *text)
{
	AUTO_FREE char *folded = text_fold(text ? text : "");
	cJSON *words = cJSON_CreateArray();
	AUTO_BUF struct buf word = {0};
	const char *at = folded;
	int32_t codepoint;

	do {
		codepoint = text_next(&at);
		if (is_word_part(codepoint)) {
			text_add_codepoint(&word, codepoint);
		} else if (word.length) {
			cJSON_AddItemToArray(words, cJSON_CreateString(word.data));
			buf_truncate(&word, 0);
		}
	} while (codepoint);
	return words;
}

void bag_add_words(struct bag *bag, const char *text)
{
	AUTO_JSON cJSON *words = words_of(text);

	JSON_EACH (word, words)
		bag_add(bag, word->valuestring);
}

static int compare_items(const void *a, const void *b)
{
	return strcmp(((const struct bag_item *)a)->text, ((const struct bag_item *)b)->text);
}

/* Of equal items, the first holds their whole count. */
static void sort(struct bag *bag)
{
	qsort(bag->items, bag->length, sizeof(*bag->items), compare_items);
	for (size_t i = bag->length - 1; i > 0; i--) {
		if (compare_items(&bag->items[i - 1], &bag->items[i]) == 0) {
			bag->items[i - 1].count += bag->items[i].count;
			bag->items[i].count = 0;
		}
	}
	bag->sorted = true;
}

static struct bag_item *find(struct bag *bag, const char *text)
{
	size_t low = 0;

	if (bag->length && !bag->sorted)
		sort(bag);
	for (size_t high = bag->length; low < high;) {
		size_t middle = (low + high) / 2;

		if (strcmp(bag->items[middle].text, text) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low < bag->length && text_equals(bag->items[low].text, text) ? &bag->items[low]
									    : NULL;
}

bool bag_has(struct bag *bag, const char *text)
{
	const struct bag_item *item = find(bag, text);

	return item && item->count > 0;
}

bool bag_take(struct bag *bag, const char *text)
{
	struct bag_item *item = find(bag, text);

	if (!item || item->count == 0)
		return false;
	item->count--;
	return true;
}

void bag_release(struct bag *bag)
{
	for (size_t i = 0; i < bag->length; i++)
		free(bag->items[i].text);
	free(bag->items);
	*bag = (struct bag){0};
}

bool has_digit(const char *text)
{
	return text && strpbrk(text, "0123456789");
}
