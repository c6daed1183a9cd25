/* A moment as a picture: its screenshot or its sketch, with the words that differ marked. */
#include "triage/report/html_parts.h"
#include "triage/verdict/bag.h"
#include "triage/verdict/sketch.h"
#include "triage/verdict/trace.h"

enum {
	SHORT_NUMBER = 8
};

static void write_box(FILE *out, const struct stroke *box, const char *style, const char *fill)
{
	markup(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" class=\"%s\" fill=\"%s\"/>",
	       box->x, box->y, box->width, box->height, style, fill);
}

static void write_stroke(FILE *out, const struct stroke *stroke)
{
	const char *words = stroke->words;
	bool is_text = stroke_is_text(stroke);

	if (!is_text || !*words)
		write_box(out, stroke, is_text ? "picture" : stroke->kind,
			  text_equals(stroke->kind, "frame") ? "none" : stroke->colour);
	if (*words && is_text)
		markup(out,
		       "<text x=\"%d\" y=\"%d\" textLength=\"%d\" "
		       "lengthAdjust=\"spacingAndGlyphs\" "
		       "font-size=\"%d\" class=\"%s\" fill=\"%s\">%s</text>",
		       stroke->x, stroke->y + stroke->height * 4 / 5, stroke->width,
		       stroke->height * 6 / 7, stroke->kind, stroke->colour, words);
	else if (*words)
		markup(out,
		       "<text x=\"%d\" y=\"%d\" font-size=\"13\" text-anchor=\"middle\" "
		       "fill=\"%s\">%s</text>",
		       stroke->x + stroke->width / 2, stroke->y + stroke->height / 2 + 5,
		       stroke->colour, words);
}

static char *comparable(const cJSON *trace, const char *text)
{
	AUTO_FREE char *general = trace_text(trace, text);
	AUTO_FREE char *collapsed = text_collapse(general);
	AUTO_FREE char *key = trace_line_key(collapsed);

	return text_fold(key);
}

struct marking {
	struct bag pieces; /* that the other picture has */
	char *rest;        /* the other page's words, for what is out of its picture */
};

static void read_other(const struct moment_view *other, struct marking *marking)
{
	const cJSON *sketch = json_get(other->page, "sketch");
	AUTO_JSON cJSON *pieces = trace_lines(other->trace, json_text(sketch, "words"));
	AUTO_FREE char *all = xformat("%s %s", json_text(other->page, "text"),
				      json_text(other->page, "controls"));

	JSON_EACH (piece, pieces) {
		AUTO_FREE char *key = comparable(NULL, piece->valuestring);

		bag_add(&marking->pieces, key);
	}
	marking->rest = comparable(other->trace, all);
}

/* A number is somewhere on most pages by chance. */
static bool is_only_here(struct marking *marking, const cJSON *trace, const char *words)
{
	AUTO_FREE char *key = comparable(trace, words);

	if (!*key || bag_take(&marking->pieces, key))
		return false;
	return (has_digit(key) && strlen(key) < SHORT_NUMBER) || !strstr(marking->rest, key);
}

/* Draws the sketch, or with `marking` only the marks on it. */
static void write_strokes(FILE *out, const struct moment_view *view, struct marking *marking)
{
	AUTO_SKETCH struct sketch_reader reader = sketch_open(view->page);

	for (struct stroke stroke; sketch_next(&reader, &stroke);) {
		if (!marking)
			write_stroke(out, &stroke);
		else if (is_only_here(marking, view->trace, stroke.words))
			write_box(out, &stroke, "differs", "none");
	}
}

static void write_marks(FILE *out, const struct moment_view *view, const struct moment_view *other)
{
	struct stroke target = {
		.x = json_int(view->box, "x", 0) - 3,
		.y = json_int(view->box, "y", 0) - 3,
		.width = json_int(view->box, "width", 0) + 6,
		.height = json_int(view->box, "height", 0) + 6,
	};
	struct marking marking = {0};

	if (json_get(other->page, "sketch")) {
		read_other(other, &marking);
		write_strokes(out, view, &marking);
	}
	if (view->box)
		write_box(out, &target, "target", "none");
	bag_release(&marking.pieces);
	free(marking.rest);
}

void html_moment(const struct page *page, const struct moment_view *view,
		 const struct moment_view *other)
{
	const cJSON *sketch = json_get(view->page, "sketch");
	const char *shot = html_picture_address(page, view->shot);
	int width = json_int(sketch, "width", 0);
	int height = json_int(sketch, "height", 0);
	AUTO_FREE char *address = trace_text(view->trace, json_text(view->page, "url"));

	if (!sketch) {
		html_picture(page, NULL, view->shot, view->caption);
		return;
	}
	markup(page->out,
	       "<figure class=\"moment %s\"><svg viewBox=\"0 0 %d %d\" role=\"img\" "
	       "aria-label=\"%s\">",
	       view->is_green ? "passed" : "failed", width, height, view->caption);
	if (shot)
		markup(page->out, "<image href=\"%u\" width=\"%d\" height=\"%d\"/>", shot, width,
		       height);
	else
		write_strokes(page->out, view, NULL);
	write_marks(page->out, view, other);
	markup(page->out,
	       "</svg><figcaption><span>%s%s</span><code>%s</code></figcaption></figure>",
	       view->caption, shot ? "" : " (sketch)", address);
}

struct moment_view moment_view_at(const cJSON *trace, struct spot spot, const char *caption)
{
	const cJSON *command = spot_command(trace, spot);

	return (struct moment_view){
		.trace = trace,
		.page = moment_at(trace, spot),
		.box = json_get(json_get(command, "page"), "box"),
		.shot = json_string(command, "shot"),
		.caption = caption,
	};
}

bool html_failing_moment(const struct page *page, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const cJSON *green = json_get(result, "green");
	struct moment_view was =
		moment_view_at(green, spot_to_compare(green, result), "The last green run");
	struct moment_view now = {result,
				  json_get(failure, "page"),
				  json_get(failure, "box"),
				  json_string(failure, "shot"),
				  "The failure",
				  false};

	was.is_green = true;
	if (!was.page || !now.page)
		return false;
	fputs("<div><h4>The same moment, with the words that differ marked</h4>"
	      "<div class=\"columns\">",
	      page->out);
	html_moment(page, &was, &now);
	html_moment(page, &now, &was);
	fputs("</div></div>", page->out);
	return true;
}
