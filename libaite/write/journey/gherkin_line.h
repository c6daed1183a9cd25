/* What one line of Gherkin may be, and what it holds. */
#pragma once

#include "core/base/base.h"

/* Bits, as the same words may be a keyword in one place and a description in another. */
enum line_kind {
	LINE_BLANK = 1 << 0, /* or a comment */
	LINE_TAGS = 1 << 1,
	LINE_FEATURE = 1 << 2,
	LINE_RULE = 1 << 3,
	LINE_BACKGROUND = 1 << 4,
	LINE_SCENARIO = 1 << 5,
	LINE_EXAMPLES = 1 << 6,
	LINE_STEP = 1 << 7,
	LINE_ROW = 1 << 8,
	LINE_FENCE = 1 << 9,
	LINE_END = 1 << 10,
};

struct gherkin_line {
	unsigned kinds;    /* 0 for plain text */
	const char *text;  /* after its indent, and after a heading's or a bullet's mark */
	const char *title; /* after "KEYWORD:" */
	size_t keyword;    /* the length of a step's keyword, or of a fence */
	const char *type;  /* a step's: see dialect_step() */
};

/* The result points into `raw`. NULL is the end of the file. */
struct gherkin_line gherkin_line_read(const char *raw, const cJSON *dialect, bool markdown);
/* The language that a "# language: de" line names, or NULL. */
char *gherkin_line_language(const char *raw);
/* Adds the line's tags, without their "@". False if one has a space in it. */
bool gherkin_line_tags(const char *text, bool markdown, cJSON *tags);
cJSON *gherkin_line_cells(const char *text);
/* A copy with no white space at its ends. */
char *gherkin_trimmed(const char *text);
