#include "write/record/echo.h"

#include <sys/param.h>
#include <unistd.h>

enum {
	PASSING_WIDTH = 76
};

static void show_lines(const char *text)
{
	for (size_t length; *text; text += length + 1) {
		length = strcspn(text, "\n");
		AUTO_FREE char *line = xstrndup(text, length);
		AUTO_FREE char *printable = text_printable(line);

		fprintf(stderr, "%s\n", printable);
	}
}

static void show_in_passing(const char *text)
{
	AUTO_FREE char *line = text_collapse(text);
	AUTO_FREE char *printable = text_printable(line);
	AUTO_FREE char *shortened = text_shorten(printable, PASSING_WIDTH);

	fprintf(stderr, "  %s", shortened);
}

void echo_update(struct echo *echo, const struct recording *recording, bool has_ended)
{
	bool is_terminal = isatty(STDERR_FILENO);

	echo->shown = MIN(echo->shown, cJSON_GetArraySize(recording->entries));
	if (is_terminal)
		fputs("\r\033[K", stderr);
	for (const cJSON *entry = cJSON_GetArrayItem(recording->entries, echo->shown); entry;
	     entry = entry->next) {
		AUTO_BUF struct buf text = {0};

		recording_print_entry(&text, entry);
		if (entry->next || has_ended) {
			show_lines(buf_text(&text));
			echo->shown++;
		} else if (is_terminal) {
			show_in_passing(buf_text(&text));
		}
	}
}
