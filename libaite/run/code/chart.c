#include "run/code/chart.h"

#include <ctype.h>

#include "core/base/file.h"
#include "core/base/url.h"
#include "run/code/source_map.h"

struct drawing {
	struct chart *chart;
	struct repository *repository;
	char *folder;     /* of the script's address */
	int *line_starts; /* the script's */
	int line_count;
};

/* How many UTF-16 units begin with this byte of UTF-8. */
static int units_at(const char *byte)
{
	unsigned char value = (unsigned char)*byte;

	return value >= 0xF0 ? 2 : (value & 0xC0) != 0x80;
}

static void add_mark(struct chart *chart, struct mark mark)
{
	if ((chart->count & (chart->count + 1)) == 0)
		chart->marks = xreallocarray(chart->marks, 2 * chart->count + 2, sizeof(mark));
	chart->marks[chart->count++] = mark;
}

static void find_line_starts(struct drawing *drawing, const char *text)
{
	int offset = 0;
	size_t room = 1;

	for (const char *at = text; (at = strchr(at, '\n')); at++)
		room++;
	drawing->line_starts = xcalloc(room, sizeof(int));
	drawing->line_count = 1;
	for (const char *at = text; *at; at++) {
		offset += units_at(at);
		if (*at == '\n')
			drawing->line_starts[drawing->line_count++] = offset;
	}
}

/* A development server names a module's source by its last name alone. */
static int on_source(const char *name, const char *content, void *arg)
{
	struct drawing *drawing = arg;
	AUTO_FREE char *beside = xformat("%s%s", drawing->folder, name);

	return repository_find(drawing->repository, strchr(name + 1, '/') ? name : beside, content,
			       drawing->chart->doubtful);
}

static void on_mapping(const struct mapping *mapping, void *arg)
{
	struct drawing *drawing = arg;

	if (mapping->line < drawing->line_count &&
	    mapping->source_line < drawing->repository->files[mapping->source].line_count)
		add_mark(drawing->chart,
			 (struct mark){drawing->line_starts[mapping->line] + mapping->column,
				       mapping->source, mapping->source_line,
				       mapping->source_column});
}

static bool is_comment(const char *line)
{
	line += strspn(line, " \t");
	return text_starts(line, "//") || text_starts(line, "/*") || *line == '*';
}

/* A script that is served as it was written has a mark at each word and sign. */
static void mark_tokens(struct chart *chart, int file, const char *text)
{
	struct mark mark = {.file = file};
	bool in_comment = is_comment(text);
	bool in_word = false;

	for (const char *at = text; *at; at++) {
		bool is_letter = isalnum((unsigned char)*at) || (unsigned char)*at >= 0x80;

		if (!in_comment && !isspace((unsigned char)*at) && !(is_letter && in_word))
			add_mark(chart, mark);
		in_word = is_letter;
		mark.offset += units_at(at);
		mark.column++;
		if (*at != '\n')
			continue;
		mark.line++;
		mark.column = 0;
		in_comment = is_comment(at + 1);
	}
}

static int by_offset(const void *left, const void *right)
{
	const struct mark *a = left;
	const struct mark *b = right;

	return (a->offset > b->offset) - (a->offset < b->offset);
}

void chart_draw(struct chart *chart, struct repository *repository, const char *url,
		const char *text, const cJSON *map)
{
	AUTO_FREE char *path = url_path(url);
	AUTO_FREE char *folder = path_folder(path);
	struct drawing drawing = {chart, repository, .folder = folder};

	chart->doubtful = cJSON_CreateArray();
	find_line_starts(&drawing, text);
	chart->is_known =
		source_map_read(map, &(struct map_reader){on_source, on_mapping, &drawing});
	free(drawing.line_starts);
	if (chart->is_known && chart->count)
		qsort(chart->marks, chart->count, sizeof(*chart->marks), by_offset);
	if (chart->is_known)
		return;
	int file = repository_find(repository, path, text, chart->doubtful);
	chart->count = 0;
	chart->is_known = file >= 0;
	if (chart->is_known)
		mark_tokens(chart, file, text);
}

size_t chart_seek(const struct chart *chart, int offset)
{
	size_t low = 0;

	for (size_t high = chart->count; low < high;) {
		size_t middle = (low + high) / 2;

		if (chart->marks[middle].offset < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

void chart_release(struct chart *chart)
{
	free(chart->marks);
	cJSON_Delete(chart->doubtful);
}
