#include "triage/tracker/markdown.h"

#include <ctype.h>

enum {
	MAX_CODE_BYTES = 300,
	MAX_BLOCK_BYTES = 2000,
	MAX_TITLE_BYTES = 200,
};

/* More backticks than the text's longest run, so that the text cannot close them. */
static char *fence_for(const char *text, size_t least)
{
	size_t length = least;

	for (const char *at = strchr(text, '`'); at; at = strchr(at + strspn(at, "`"), '`')) {
		if (strspn(at, "`") >= length)
			length = strspn(at, "`") + 1;
	}
	return memset(xcalloc(length + 1, 1), '`', length);
}

void markdown_code(struct buf *out, const char *text)
{
	AUTO_FREE char *shortened = text_shorten(*text ? text : "?", MAX_CODE_BYTES);
	AUTO_FREE char *line = text_printable(shortened);
	AUTO_FREE char *fence = fence_for(line, 1);
	const char *pad = strchr(line, '`') ? " " : "";

	buf_format(out, "%s%s%s%s%s", fence, pad, line, pad, fence);
}

/* Indented too: GitLab takes a line that starts with "/" or ">>>" for its own, by simpler rules. */
void markdown_block(struct buf *out, const char *text)
{
	AUTO_FREE char *shortened = text_shorten(text, MAX_BLOCK_BYTES);
	AUTO_FREE char *fence = fence_for(shortened, 3);

	buf_format(out, "%stext\n", fence);
	for (char *rest = shortened; rest;) {
		AUTO_FREE char *line = text_printable(strsep(&rest, "\n"));

		buf_format(out, "  %s\n", line);
	}
	buf_format(out, "%s\n\n", fence);
}

void markdown_address(struct buf *out, const char *url)
{
	for (const unsigned char *at = (const unsigned char *)url; *at; at++) {
		if (isalnum(*at) || strchr("-._~:/?#&=%+,;", *at))
			buf_add_char(out, (char)*at);
		else
			buf_format(out, "%%%02X", *at);
	}
}

char *markdown_title(const char *text)
{
	AUTO_FREE char *line = text_collapse(text);
	AUTO_FREE char *kept = text_printable(line);

	for (unsigned char *at = (unsigned char *)kept; *at; at++) {
		if (*at < 0x80 && !isalnum(*at) && !strchr("-._/,'()", *at))
			*at = ' ';
	}
	AUTO_FREE char *collapsed = text_collapse(kept);
	return text_shorten(collapsed, MAX_TITLE_BYTES);
}
