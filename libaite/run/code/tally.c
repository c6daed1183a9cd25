#include "run/code/tally.h"

#include <inttypes.h>

#include "core/results/code.h"

enum {
	/* In place of the number of a function that did not run. */
	RUNNING = 0,
};

/* What one load of one script has on a line. */
struct line_state {
	bool has_code;
	bool ran;        /* its first piece did */
	bool is_running; /* some piece is in a function that ran */
	int first_column;
	int last_column;
	int first_owner; /* the function of that piece */
	int last_owner;
};

struct file_tally {
	char *lines;
	bool *busy;       /* 2n: line n may have run. 2n + 1: so may what is put after it. */
	cJSON *functions; /* "LINE NAME": whether it ran */
	struct line_state *states; /* while a load is being added */
};

struct mark_state {
	int owner;
	bool ran;
};

static struct file_tally *open_file(struct tally *tally, int index)
{
	size_t line_count = tally->repository->files[index].line_count;
	struct file_tally *file = &tally->files[index];

	if (!file->lines) {
		file->lines = memset(xcalloc(line_count + 1, 1), LINE_WITHOUT_CODE, line_count);
		file->busy = xcalloc(2 * line_count, sizeof(bool));
		file->functions = cJSON_CreateObject();
	}
	if (!file->states)
		file->states = xcalloc(line_count, sizeof(*file->states));
	return file;
}

static void note_function(struct tally *tally, const struct mark *mark,
			  const struct code_range *range)
{
	cJSON *functions = open_file(tally, mark->file)->functions;
	AUTO_FREE char *key =
		xformat("%d %s", mark->line + 1, *range->function ? range->function : "anonymous");

	if (range->ran || !json_get(functions, key))
		json_set_bool(functions, key, range->ran);
}

/* A library's function that merely wraps the project's code starts well before its first mark. */
static bool starts_at(const struct mark *mark, const struct code_range *range)
{
	enum {
		LONGEST_HEAD = 24
	};

	return mark->offset - range->start <= LONGEST_HEAD;
}

static struct mark_state *paint(struct tally *tally, const struct chart *chart,
				const struct code_load *load)
{
	struct mark_state *states = xcalloc(chart->count + 1, sizeof(*states));

	for (size_t i = 0; i < load->range_count; i++) {
		const struct code_range *range = &load->ranges[i];
		size_t first = chart_seek(chart, range->start);
		size_t end = chart_seek(chart, range->end);
		bool is_script = i == 0 && load->is_whole;

		for (size_t at = first; at < end; at++) {
			states[at].ran = range->ran;
			if (range->function && load->is_whole)
				states[at].owner = range->ran ? RUNNING : (int)i + 1;
		}
		if (range->function && !is_script && first < end &&
		    starts_at(&chart->marks[first], range))
			note_function(tally, &chart->marks[first], range);
	}
	return states;
}

static void note_mark(struct line_state *line, int column, struct mark_state mark)
{
	if (line->has_code && column == line->first_column)
		line->ran |= mark.ran;
	if (!line->has_code || column < line->first_column) {
		line->first_column = column;
		line->first_owner = mark.owner;
		line->ran = mark.ran;
	}
	/* A minifier may have made two copies of one piece. */
	if (!line->has_code || column > line->last_column ||
	    (column == line->last_column && mark.owner == RUNNING)) {
		line->last_column = column;
		line->last_owner = mark.owner;
	}
	line->is_running |= mark.owner == RUNNING;
	line->has_code = true;
}

static void set_busy(struct file_tally *file, int from, int to)
{
	for (int place = from; place < to; place++)
		file->busy[place] = true;
}

/* What lies between two lines with code is idle only if one idle function has both its ends. */
static void fold_states(struct file_tally *file, int line_count)
{
	AUTO_FREE struct line_state *states = file->states;
	int owner = RUNNING;
	int gap = 0;

	file->states = NULL;
	for (int n = 0; n < line_count; n++) {
		const struct line_state *line = &states[n];

		if (!line->has_code)
			continue;
		if (file->lines[n] != LINE_RUN)
			file->lines[n] = line->ran ? LINE_RUN : LINE_NOT_RUN;
		if (owner == RUNNING || owner != line->first_owner)
			set_busy(file, gap, 2 * n);
		if (line->is_running || line->first_owner != line->last_owner)
			set_busy(file, 2 * n, 2 * n + 1);
		owner = line->last_owner;
		gap = 2 * n + 1;
	}
	set_busy(file, gap, 2 * line_count);
}

void tally_add(struct tally *tally, const struct chart *chart, const struct code_load *load)
{
	if (!tally->files)
		tally->files = xcalloc(tally->repository->count + 1, sizeof(*tally->files));
	AUTO_FREE struct mark_state *states = paint(tally, chart, load);

	for (size_t i = 0; i < chart->count; i++) {
		const struct mark *mark = &chart->marks[i];

		note_mark(&open_file(tally, mark->file)->states[mark->line], mark->column,
			  states[i]);
	}
	for (size_t i = 0; i < chart->count; i++) {
		int index = chart->marks[i].file;

		if (tally->files[index].states)
			fold_states(&tally->files[index],
				    tally->repository->files[index].line_count);
	}
}

static cJSON *idle_spans(const struct file_tally *file, int line_count)
{
	cJSON *spans = cJSON_CreateArray();

	for (int first = 0; first < line_count; first++) {
		int last = first;

		while (last < line_count - 1 && !file->busy[2 * last + 1] &&
		       (last == first || !file->busy[2 * (size_t)last]))
			last++;
		if (last == first)
			continue;
		cJSON_AddItemToArray(spans, json_build("[%d, %d]", first + 1, last + 1));
		first = last - 1;
	}
	return spans;
}

cJSON *tally_finish(struct tally *tally)
{
	cJSON *files = cJSON_CreateObject();

	for (size_t i = 0; tally->files && i < tally->repository->count; i++) {
		const struct source_file *source = &tally->repository->files[i];
		struct file_tally *file = &tally->files[i];

		if (!file->lines)
			continue;
		AUTO_FREE char *digest = xformat("%016" PRIx64, source->digest);
		cJSON_AddItemToObject(files, source->path,
				      json_build("{digest:%s, lines:%s, functions:%J, idle:%J}",
						 digest, file->lines, file->functions,
						 idle_spans(file, source->line_count)));
		free(file->lines);
		free(file->busy);
	}
	free(tally->files);
	tally->files = NULL;
	return files;
}
