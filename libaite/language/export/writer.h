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
	bool has_called; /* a program may have set any variable since */
	bool uses_page;
	bool shares_use; /* every test of the script has the same context options */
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

/* A target as a chain of Playwright's locators, or else as a call of flow.locator. */
void write_locator(struct writer *writer, const cJSON *target);
void write_page(struct writer *writer);
/* Whether the target's forms suggest an element that has a value. */
bool is_field(const cJSON *target);
/* The present command's target or subject, or null. */
void write_aim(struct writer *writer);
void write_tab(struct writer *writer, const cJSON *subject);
void write_condition(struct writer *writer, const cJSON *condition);
void write_list(struct writer *writer, const cJSON *list, bool paths);
/* The present command's options but those `taken`. With none, writes nothing and returns false. */
bool write_options(struct writer *writer, const char *before, const char *taken);

/* Each writes the present command in Playwright's terms, or writes nothing and returns false. */
bool write_action(struct writer *writer);
bool write_sleep(struct writer *writer);
bool write_route(struct writer *writer);
bool write_expectation(struct writer *writer);
bool write_reading(struct writer *writer);

/* The test of the row after this one, for a test with `each`; or else NULL. */
const cJSON *next_row(const cJSON *test);

/* What the lock says of the present command, as a property; or nothing. */
void write_effects(struct writer *writer);
/* Whether a command of its steps has that verb, or that kind of subject. */
bool test_uses(const cJSON *test, const char *word);
/* The statement that makes the test's Flow. */
void write_setup(struct writer *writer);
/* The options of the test's browser context, as `test.use` takes them. NULL if it has none. */
char *use_text(const cJSON *test, cJSON *imports);
void write_command(struct writer *writer, const cJSON *command);
