#include "write/mend/patch.h"

#include "language/lock/lock.h"
#include "language/script/edit.h"
#include "language/script/lexer.h"
#include "language/script/print.h"
#include "language/script/script.h"
#include "repair/accept/diff.h"
#include "repair/accept/script_file.h"
#include "write/live/commands.h"
#include "write/mend/confirmation.h"

struct source {
	cJSON *files;
	const char *version; /* "before" or "after" */
};

cJSON *patch_new(const char *file, const char *name)
{
	return json_build("{file:%s, name:%s, files:{}, renamed:[]}", file, name);
}

static int load(const char *path, struct buf *out, void *arg, struct error *err)
{
	const struct source *source = arg;

	if (!json_get(source->files, path)) {
		AUTO_FREE char *text = script_file_read(path, err);

		if (!text)
			return -1;
		json_set(source->files, path, json_build("{before:%s, after:%s}", text, text));
	}
	buf_add_text(out, json_text(json_get(source->files, path), source->version));
	return 0;
}

cJSON *patch_test(cJSON *patch, bool original, struct error *err)
{
	struct source source = {json_get(patch, "files"), original ? "before" : "after"};
	AUTO_SCRIPT struct script script = {.load = load, .arg = &source};

	if (script_parse_file(&script, json_text(patch, "file")) < 0) {
		script_first_error(&script, err);
		return NULL;
	}
	JSON_EACH (test, script.tests) {
		if (json_is(test, "name", json_text(patch, "name")))
			return json_copy(test);
	}
	error_set(err, EXIT_FAILED, "'%s' no longer has this test", json_text(patch, "file"));
	return NULL;
}

static const char *file_of(const cJSON *patch, const cJSON *command)
{
	return json_text(json_get(command, "file") ? command : patch, "file");
}

static const cJSON *change_to(const cJSON *patch, const cJSON *command)
{
	JSON_EACH (old, json_get(patch, "renamed")) {
		if (json_is(old, "file", file_of(patch, command)) &&
		    json_int(old, "line", 0) == json_int(command, "line", 0))
			return old;
	}
	return NULL;
}

static void restore_key(const cJSON *patch, cJSON *command)
{
	const cJSON *old = change_to(patch, command);

	if (json_get(old, "confirmed")) {
		/* Its effects may be the next command's now, so they are compared after the run. */
		json_set_string(json_get(command, "options"), "effect", "any");
	} else if (old) {
		json_set_string(command, "source", json_text(old, "source"));
		json_set_string(json_get(command, "target"), "source", json_text(old, "target"));
	}
}

cJSON *patch_test_under_lock(cJSON *patch, struct error *err)
{
	cJSON *test = patch_test(patch, false, err);

	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			restore_key(patch, command);
	}
	return test;
}

cJSON *patch_test_for_guard(cJSON *patch, struct error *err)
{
	cJSON *test = patch_test(patch, false, err);

	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_is(change_to(patch, command), "confirmed", "dialog"))
				json_set(json_get(command, "options"), "dialog", NULL);
		}
	}
	return test;
}

const char *patch_text_of(const cJSON *patch, const cJSON *command)
{
	return json_text(json_get(json_get(patch, "files"), file_of(patch, command)), "after");
}

/* New lines take the indentation and the line end of the one that they go before. */
static char *insert_before(const char *text, int number, const cJSON *commands)
{
	const char *cursor = text;
	struct span line = {text, text};
	struct buf out = {0};

	while (number-- > 0)
		line_next(&cursor, &line);
	buf_add(&out, text, line.start - text);
	for (const cJSON *command = json_first(commands); command->next; command = command->next) {
		AUTO_FREE char *printed = script_print_command(command);

		buf_format(&out, "%.*s%s%s", (int)strspn(line.start, " \t"), line.start, printed,
			   strstr(text, "\r\n") ? "\r\n" : "\n");
	}
	buf_add_text(&out, line.start);
	return buf_detach(&out);
}

static void note_renamed(cJSON *patch, const cJSON *command, bool retargeted, int inserted)
{
	const char *file = file_of(patch, command);
	int line = json_int(command, "line", 0);

	if (retargeted)
		json_append(patch, "renamed",
			    json_build("{file:%s, line:%d, source:%s, target:%s}", file, line,
				       json_text(command, "source"),
				       json_text(json_get(command, "target"), "source")));
	JSON_EACH (old, json_get(patch, "renamed")) {
		if (json_is(old, "file", file) && json_int(old, "line", 0) >= line)
			json_set_number(old, "line", json_int(old, "line", 0) + inserted);
	}
}

int patch_replace(cJSON *patch, const cJSON *command, const cJSON *commands, struct error *err)
{
	int count = cJSON_GetArraySize(commands);
	int line = json_int(command, "line", 0);
	const cJSON *last = cJSON_GetArrayItem(commands, count - 1);
	const char *text = patch_text_of(patch, command);
	bool retargeted = !commands_alike(command, last);
	AUTO_FREE char *target = script_print_target(json_get(last, "target"));
	AUTO_FREE char *aimed =
		retargeted ? script_retarget(text, line, target, err) : xstrdup(text);

	if (!aimed)
		return -1;
	AUTO_FREE char *after = insert_before(aimed, line, commands);
	json_set_string(json_get(json_get(patch, "files"), file_of(patch, command)), "after",
			after);
	note_renamed(patch, command, retargeted, count - 1);
	return 0;
}

static char *insert_after(const char *text, int number, const cJSON *command)
{
	AUTO_FREE char *printed = script_print_command(command);
	const char *cursor = text;
	struct span line = {text, text};

	while (number-- > 0)
		line_next(&cursor, &line);
	const char *end = line.start + strcspn(line.start, "\r\n");
	return xformat("%.*s%s%.*s%s%s", (int)(end - text), text,
		       strstr(text, "\r\n") ? "\r\n" : "\n", (int)strspn(line.start, " \t"),
		       line.start, printed, end);
}

static char *accept_dialog(const char *text, int number, struct error *err)
{
	const char *cursor = text;
	struct span line = {text, text};
	size_t start;
	size_t end;

	while (number-- > 0)
		line_next(&cursor, &line);
	AUTO_FREE char *written = xstrndup(line.start, strcspn(line.start, "\r\n"));
	if (script_target_span(written, &start, &end, err) < 0)
		return NULL;
	return xformat("%.*s dialog:accept%s", (int)(line.start + end - text), text,
		       line.start + end);
}

int patch_confirm(cJSON *patch, const cJSON *command, const cJSON *click, const cJSON *lock_note,
		  struct error *err)
{
	int line = json_int(command, "line", 0);
	const char *file = file_of(patch, command);
	const char *text = patch_text_of(patch, command);
	AUTO_FREE char *after =
		click ? insert_after(text, line, click) : accept_dialog(text, line, err);

	if (!after)
		return -1;
	json_set_string(json_get(json_get(patch, "files"), file), "after", after);
	JSON_EACH (old, click ? json_get(patch, "renamed") : NULL) {
		if (json_is(old, "file", file) && json_int(old, "line", 0) > line)
			json_set_number(old, "line", json_int(old, "line", 0) + 1);
	}
	json_append(patch, "renamed",
		    json_build("{file:%s, line:%d, confirmed:%s, lock:%j}", file, line,
			       click ? "click" : "dialog", click ? lock_note : NULL));
	return 0;
}

bool patch_accepts_dialog(const cJSON *patch)
{
	JSON_EACH (change, json_get(patch, "renamed")) {
		if (json_is(change, "confirmed", "dialog"))
			return true;
	}
	return false;
}

char *patch_diff(const cJSON *patch)
{
	char *diff = NULL;
	size_t size;
	FILE *out = open_memstream(&diff, &size);

	if (!out)
		abort();
	JSON_EACH (file, json_get(patch, "files")) {
		struct error err;

		if (diff_print(out, file->string, json_text(file, "before"),
			       json_text(file, "after"), &err) < 0)
			fprintf(out, "The change cannot be shown: %s\n", err.text);
	}
	fclose(out);
	return diff;
}

int patch_apply(const cJSON *patch, struct error *err)
{
	JSON_EACH (file, json_get(patch, "files")) {
		const char *before = json_text(file, "before");

		if (!json_is(file, "after", before) &&
		    script_file_replace(file->string, before, json_text(file, "after"), err) < 0)
			return -1;
	}
	JSON_EACH (change, json_get(patch, "renamed")) {
		if (json_get(change, "lock") &&
		    lock_update(json_text(patch, "file"), confirmation_forget_effects,
				json_get(change, "lock"), err) < 0)
			return -1;
	}
	return 0;
}
