/* The state of parsing one script, which this folder's files share. */
#pragma once

#include "language/script/lexer.h"
#include "language/script/script.h"

struct usage {
	size_t bytes;
	int statements;
	int words;
};

/* A file being read: the script, or a fragment. */
struct source {
	const char *file;
	const char *identity; /* the same for every path to one file */
	const struct source *includer;
	int depth;
	int number;       /* of the present line */
	const char *text; /* of the present line */
};

struct parser {
	struct script *script;
	/* For a fragment's lines, in the middle of the script's. */
	void (*read)(struct parser *parser, struct source *source, const char *text);
	cJSON *test;
	cJSON *step;
	/* Errors to report if the test gets no step, or no command. */
	cJSON *if_no_step;
	cJSON *if_no_command;
	cJSON *if_no_rows;
	void *names;        /* a text_set of the tests' names */
	cJSON *faulty;      /* fragments whose errors have been reported */
	struct usage usage; /* by this test */
	struct usage total;
	int error_count;
	bool stopped;
};

enum shape {
	SHAPE_EMPTY,
	SHAPE_FRAGMENT,
	SHAPE_TESTS,
};

int source_load(const struct script *script, const char *path, struct buf *out, struct error *err);
/* The same for a file that a script names, which must not be a device or a pipe. */
int source_load_plain(const struct script *script, const char *path, struct buf *out,
		      struct error *err);
char *source_identity(const char *path);
enum shape source_shape(const char *text, bool included);

/* Reads the fragment that `run`, the step's last command so far, names. */
int fragment_include(struct parser *parser, const struct source *source, const cJSON *run,
		     struct span span, struct fault *fault);
void fragment_add_via(struct parser *parser, cJSON *command, const struct source *includer);

/* In order, by the keys that a lock has for them. */
cJSON *each_rows(const struct script *script, const cJSON *test, struct error *err);
cJSON *each_test(const cJSON *test, const cJSON *row, int number);

void usage_spend(struct usage *usage, const struct line *line, size_t bytes);
int usage_check(const struct parser *parser, struct span span, struct fault *fault);
