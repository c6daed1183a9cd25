/* Writing one test's function. */
#pragma once

#include "core/base/base.h"

struct writer {
	struct buf out;
	const cJSON *test;
	const cJSON *lock;
	const cJSON *command; /* or the test's `start`: the one being written */
	const char *folder;   /* of the output */
	/* Sets of names, as objects. */
	cJSON *inputs;  /* variables read before anything sets them */
	cJSON *locals;  /* variables that the test sets */
	cJSON *outputs; /* those that `capture` sets */
	cJSON *imports;
	cJSON *refusals;
};

/* A string literal. */
void write_string(struct buf *out, const char *text);
/* A property's name in an object or a type. */
void write_key(struct buf *out, const char *name);
/* The expression that reads, or with `assigned` names, a variable. */
void write_variable(struct writer *writer, const char *name, bool assigned);
/* An expression for a template. `tag` names the function that escapes its values; may be NULL. */
void write_value(struct writer *writer, const char *template, const char *tag);
/* A path relative to the script of the present command. */
void write_path(struct writer *writer, const char *template);
/* The way from the output folder to a file or folder. */
char *path_from_output(const char *folder, const char *path);

void write_code(struct writer *writer, const char *text);
/* Separates an argument, item or property from the one before it. */
void write_comma(struct writer *writer);
void write_property(struct writer *writer, const char *name);
/* These two write nothing for a NULL template. */
void write_text_property(struct writer *writer, const char *name, const char *template);
void write_pattern_property(struct writer *writer, const char *name, const char *template);

void write_import(struct writer *writer, const char *name);
void writer_refuse(struct writer *writer, const char *why);
void writer_refuse_form(struct writer *writer, const char *name);

void write_target(struct writer *writer, const cJSON *target);
/* The present command's target or subject, or null. */
void write_aim(struct writer *writer);
void write_tab(struct writer *writer, const cJSON *subject);
void write_condition(struct writer *writer, const cJSON *condition);
void write_command(struct writer *writer, const cJSON *command);
