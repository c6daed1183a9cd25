#include "triage/verdict/sketch.h"

static int count_lines(const char *text)
{
	int count = 1;

	for (; *text; text++)
		count += *text == '\n';
	return count;
}

struct sketch_reader sketch_open(const cJSON *page)
{
	const cJSON *sketch = json_get(page, "sketch");
	char *strokes = xstrdup(json_text(sketch, "strokes"));
	char *words = xstrdup(json_text(sketch, "words"));
	/* Masking may have joined lines. */
	bool is_in_step = count_lines(strokes) == count_lines(words);

	return (struct sketch_reader){strokes, words, strokes, is_in_step ? words : NULL};
}

static bool read_stroke(const char *line, struct stroke *stroke)
{
	/* NOLINTNEXTLINE(cert-err34-c): a number out of range only draws badly */
	return sscanf(line, "%7s %d %d %d %d %63[-a-z0-9(),./% ]", stroke->kind, &stroke->x,
		      &stroke->y, &stroke->width, &stroke->height, stroke->colour) == 6;
}

bool sketch_next(struct sketch_reader *reader, struct stroke *stroke)
{
	for (const char *line; (line = strsep(&reader->next_stroke, "\n"));) {
		stroke->words = reader->next_words ? strsep(&reader->next_words, "\n") : "";
		if (read_stroke(line, stroke))
			return true;
	}
	return false;
}

void sketch_release(struct sketch_reader *reader)
{
	free(reader->strokes);
	free(reader->words);
}

bool stroke_is_text(const struct stroke *stroke)
{
	return text_has_word("text bold", stroke->kind);
}

static bool lies_on(const struct stroke *text, const struct stroke *fill)
{
	long x = text->x + text->width / 2L - fill->x;
	long y = text->y + text->height / 2L - fill->y;

	return x >= 0 && x <= fill->width && y >= 0 && y <= fill->height;
}

static char *ground_of(const cJSON *page, const struct stroke *text, int place)
{
	AUTO_SKETCH struct sketch_reader reader = sketch_open(page);
	struct stroke ground = {0};

	for (struct stroke stroke; place-- > 0 && sketch_next(&reader, &stroke);) {
		if (text_equals(stroke.kind, "fill") && lies_on(text, &stroke))
			ground = stroke;
	}
	return xstrdup(ground.colour);
}

/* A line may be drawn in pieces. The longest speaks for it, if that is more than a stray word. */
char *sketch_colours_of(const cJSON *page, const char *line)
{
	AUTO_SKETCH struct sketch_reader reader = sketch_open(page);
	struct stroke longest = {.words = ""};
	int longest_place = 0;
	int place = 0;

	for (struct stroke stroke; sketch_next(&reader, &stroke); place++) {
		if (stroke_is_text(&stroke) && strlen(stroke.words) > strlen(longest.words) &&
		    strstr(line, stroke.words)) {
			longest = stroke;
			longest_place = place;
		}
	}
	if (!*longest.words || strlen(longest.words) * 3 < strlen(line))
		return NULL;
	AUTO_FREE char *ground = ground_of(page, &longest, longest_place);
	return xformat("%s on %s", longest.colour, ground);
}
