#include "language/lock/lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "core/base/encoding.h"
#include "core/base/file.h"

enum {
	LOCK_MAX_BYTES = 32 * 1024 * 1024
};

static const char WAY_OUT[] = "restore it, delete it to learn afresh, or run with --no-lock";

char *lock_path(const char *script)
{
	return xformat("%s.lock.json", script);
}

static bool holds_only_objects(const cJSON *list)
{
	JSON_EACH (item, list) {
		if (!cJSON_IsObject(item))
			return false;
	}
	return true;
}

static bool entry_is_sound(const cJSON *entry)
{
	JSON_EACH (field, entry) {
		if (text_has_word("element misses rows", field->string) && !cJSON_IsObject(field))
			return false;
		if (text_has_word("lookalikes effects", field->string) &&
		    !(cJSON_IsArray(field) && holds_only_objects(field)))
			return false;
	}
	JSON_EACH (row, json_get(entry, "rows")) {
		if (!cJSON_IsObject(row) || !entry_is_sound(row))
			return false;
	}
	return true;
}

bool lock_steps_are_sound(const cJSON *steps)
{
	if (!cJSON_IsObject(steps) || !holds_only_objects(steps))
		return false;
	JSON_EACH (step, steps) {
		JSON_EACH (entry, step) {
			if (!cJSON_IsObject(entry) || !entry_is_sound(entry))
				return false;
		}
	}
	return true;
}

static int check_lock(const cJSON *lock, const char *path, struct error *err)
{
	double version = json_number(lock, "version", 0);
	bool sound = version == LOCK_VERSION && cJSON_IsObject(json_get(lock, "tests"));

	if (version > LOCK_VERSION)
		return error_set(err, EXIT_INVALID,
				 "%s is from a newer aite (lock version %g; this one reads %d): "
				 "upgrade aite, or run with --no-lock",
				 path, version, LOCK_VERSION);
	JSON_EACH (steps, json_get(lock, "tests"))
		sound = sound && lock_steps_are_sound(steps);
	return sound ? 0 : error_set(err, EXIT_INVALID, "%s is damaged: %s", path, WAY_OUT);
}

/* The line of the first conflict marker, or 0. */
static int conflict_line(const char *text)
{
	for (int line = 1; text; line++) {
		if (text_starts(text, "<<<<<<<") || text_starts(text, ">>>>>>>"))
			return line;
		text = strchr(text, '\n');
		text = text ? text + 1 : NULL;
	}
	return 0;
}

cJSON *lock_read(const char *script, struct error *err)
{
	AUTO_FREE char *path = lock_path(script);
	AUTO_BUF struct buf content = {0};
	struct error cause = {0};
	struct stat status;

	if (lstat(path, &status) < 0)
		return json_build("{version:%d, tests:{}}", LOCK_VERSION);
	if (file_read(path, LOCK_MAX_BYTES, &content, err) < 0)
		return NULL;
	bool is_text = encoding_to_utf8(&content, &cause) == 0;
	int conflict = conflict_line(buf_text(&content));
	if (conflict) {
		error_set(
			err, EXIT_INVALID,
			"%s has a merge conflict at line %d: keep either side, or delete the file "
			"to learn afresh",
			path, conflict);
		return NULL;
	}
	AUTO_JSON cJSON *lock =
		is_text ? json_parse(buf_text(&content), content.length, &cause) : NULL;
	if (!lock) {
		error_set(err, EXIT_INVALID, "%s is damaged (%s): %s", path, cause.text, WAY_OUT);
		return NULL;
	}
	return check_lock(lock, path, err) < 0 ? NULL : json_steal(&lock);
}

int lock_update(const char *script, lock_change *change, const void *arg, struct error *err)
{
	AUTO_FREE char *path = lock_path(script);
	/* The script is what is held: its lock file is replaced, and may not exist yet. */
	AUTO_CLOSE int held = open(script, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	/* Where this cannot be done, a write is still whole; only one may be lost. */
	if (held >= 0)
		(void)flock(held, LOCK_EX);
	AUTO_JSON cJSON *lock = lock_read(script, err);
	if (!lock)
		return -1;
	AUTO_FREE char *before = lock_print(lock);
	change(lock, arg);
	AUTO_FREE char *after = lock_print(lock);
	if (text_equals(before, after))
		return 0;
	return file_write(path, after, strlen(after), 0644, err);
}
