#include "repair/accept/diff.h"

#include <unistd.h>

enum {
	CONTEXT_LINES = 2,
	LOOK_AHEAD = 200, /* lines searched for the place where the texts agree again */
};

struct row {
	char mark; /* ' ', '-' or '+' */
	const char *line;
	int old_number, new_number;
};

struct rows {
	struct row *all;
	int count;
	int old_number, new_number;
};

/* With its line feed, if it has one. */
static size_t line_length(const char *line)
{
	size_t length = strcspn(line, "\n");

	return length + (line[length] == '\n');
}

static bool same_line(const char *a, const char *b)
{
	size_t length = line_length(a);

	return length == line_length(b) && memcmp(a, b, length) == 0;
}

static const char *skip_lines(const char *text, int count)
{
	for (; count > 0 && *text; count--)
		text += line_length(text);
	return text;
}

static void take_lines(struct rows *rows, char mark, const char **cursor, int count)
{
	for (; count > 0 && **cursor; count--, *cursor += line_length(*cursor)) {
		if ((rows->count & (rows->count - 1)) == 0)
			rows->all = xreallocarray(rows->all, 2 * (size_t)rows->count + 1,
						  sizeof(struct row));
		rows->all[rows->count++] =
			(struct row){mark, *cursor, rows->old_number + 1, rows->new_number + 1};
		rows->old_number += mark != '+';
		rows->new_number += mark != '-';
	}
}

/* The fewest lines to drop and to add before the texts agree. A changed line is tried first. */
static void next_agreement(const char *before, const char *after, int *dropped, int *added)
{
	*dropped = *added = 1;
	if (same_line(skip_lines(before, 1), skip_lines(after, 1)))
		return;
	for (int total = 1; total <= LOOK_AHEAD; total++) {
		for (*dropped = 0; *dropped <= total; ++*dropped) {
			*added = total - *dropped;
			if (same_line(skip_lines(before, *dropped), skip_lines(after, *added)))
				return;
		}
	}
	*dropped = *added = LOOK_AHEAD / 2;
}

static void compare(const char *before, const char *after, struct rows *rows)
{
	while (*before || *after) {
		int dropped;
		int added;

		if (same_line(before, after)) {
			take_lines(rows, ' ', &before, 1);
			after += line_length(after);
			continue;
		}
		next_agreement(before, after, &dropped, &added);
		take_lines(rows, '-', &before, dropped);
		take_lines(rows, '+', &after, added);
	}
}

static void print_row(FILE *out, const struct row *row)
{
	size_t length = line_length(row->line);
	AUTO_FREE char *line = xstrndup(row->line, strcspn(row->line, "\r\n"));
	AUTO_FREE char *printable = text_printable(line);

	if (isatty(fileno(out)))
		fprintf(out, "%c%s\n", row->mark, printable);
	else
		fprintf(out, "%c%.*s%s", row->mark, (int)length, row->line,
			row->line[length - 1] == '\n' ? "" : "\n\\ No newline at end of file\n");
}

static void print_hunk(FILE *out, const struct row *first, const struct row *end)
{
	int old_count = 0;
	int new_count = 0;

	for (const struct row *row = first; row < end; row++) {
		old_count += row->mark != '+';
		new_count += row->mark != '-';
	}
	fprintf(out, "@@ -%d,%d +%d,%d @@\n", first->old_number - !old_count, old_count,
		first->new_number - !new_count, new_count);
	for (const struct row *row = first; row < end; row++)
		print_row(out, row);
}

void diff_print(FILE *out, const char *path, const char *before, const char *after)
{
	AUTO_FREE char *name = text_printable(path);
	struct rows rows = {0};

	if (text_equals(before, after))
		return;
	compare(before, after, &rows);
	fprintf(out, "--- %s\n+++ %s\n", name, name);
	for (int at = 0; at < rows.count; at++) {
		if (rows.all[at].mark == ' ')
			continue;
		int start = at < CONTEXT_LINES ? 0 : at - CONTEXT_LINES;
		int last = at;
		for (; at < rows.count && at <= last + 2 * CONTEXT_LINES + 1; at++) {
			if (rows.all[at].mark != ' ')
				last = at;
		}
		int end = last + CONTEXT_LINES < rows.count ? last + CONTEXT_LINES + 1 : rows.count;
		print_hunk(out, &rows.all[start], &rows.all[end]);
		at = last;
	}
	free(rows.all);
}
