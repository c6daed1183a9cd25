#include "run/code/source_map.h"

enum {
	DIGIT_BITS = 5,
	MORE_DIGITS = 1 << DIGIT_BITS,
	LARGEST_PLACE = 1 << 28,
};

enum field {
	COLUMN,
	SOURCE,
	SOURCE_LINE,
	SOURCE_COLUMN,
	NAME,
	FIELD_COUNT
};

/* Base64 digits, the lowest first, with the sign in the lowest bit. */
static bool read_number(const char **at, int64_t *number)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	int64_t bits = 0;

	for (int shift = 0; shift <= 30 && **at; shift += DIGIT_BITS) {
		const char *digit = strchr(digits, *(*at)++);

		if (!digit)
			return false;
		bits |= (int64_t)((digit - digits) % MORE_DIGITS) << shift;
		*number = bits & 1 ? -(bits >> 1) : bits >> 1;
		if (digit - digits < MORE_DIGITS)
			return true;
	}
	return false;
}

/* Each field is a step from the last segment's. Returns how many there were, or -1. */
static int read_segment(const char **at, int *fields)
{
	int count = 0;

	for (int64_t step; **at && **at != ',' && **at != ';'; count++) {
		if (count == FIELD_COUNT || !read_number(at, &step) || fields[count] + step < 0 ||
		    fields[count] + step > LARGEST_PLACE)
			return -1;
		fields[count] += (int)step;
	}
	return count;
}

static int *read_sources(const cJSON *map, const struct map_reader *reader, int *count)
{
	const char *root = json_text(map, "sourceRoot");
	const cJSON *content = json_first(json_get(map, "sourcesContent"));
	int *sources = xcalloc(cJSON_GetArraySize(json_get(map, "sources")) + 1, sizeof(int));

	JSON_EACH (source, json_get(map, "sources")) {
		const char *name = cJSON_GetStringValue(source);
		AUTO_FREE char *whole = xformat("%s/%s", root, name ? name : "");

		sources[(*count)++] =
			reader->on_source(whole, cJSON_GetStringValue(content), reader->arg);
		content = content ? content->next : NULL;
	}
	return sources;
}

static bool read_plain(const cJSON *map, int line, int column, const struct map_reader *reader)
{
	const char *at = json_string(map, "mappings");
	int fields[FIELD_COUNT] = {[COLUMN] = column};
	int source_count = 0;
	AUTO_FREE int *sources = read_sources(map, reader, &source_count);

	for (; at && *at; at += *at != '\0') {
		int count = read_segment(&at, fields);
		bool has_source = count > SOURCE_COLUMN;

		if (count < 0 || (has_source && fields[SOURCE] >= source_count))
			return false;
		if (has_source && sources[fields[SOURCE]] >= 0)
			reader->on_mapping(
				&(struct mapping){line, fields[COLUMN], sources[fields[SOURCE]],
						  fields[SOURCE_LINE], fields[SOURCE_COLUMN]},
				reader->arg);
		if (*at == ';') {
			line++;
			fields[COLUMN] = 0;
		}
	}
	return at != NULL;
}

static bool is_place(int number)
{
	return number >= 0 && number <= LARGEST_PLACE;
}

bool source_map_read(const cJSON *map, const struct map_reader *reader)
{
	if (!json_get(map, "sections"))
		return read_plain(map, 0, 0, reader);
	JSON_EACH (section, json_get(map, "sections")) {
		int line = json_int(json_get(section, "offset"), "line", -1);
		int column = json_int(json_get(section, "offset"), "column", -1);

		if (!is_place(line) || !is_place(column) ||
		    !read_plain(json_get(section, "map"), line, column, reader))
			return false;
	}
	return true;
}
