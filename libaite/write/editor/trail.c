#include "write/editor/trail.h"

#include <sys/param.h>

#include "core/base/hash.h"
#include "core/secret/mask.h"
#include "language/script/grammar.h"
#include "language/script/print.h"
#include "language/script/template.h"

enum {
	MOST_PAIRS = 1 << 20 /* an edit that is larger leaves its lines unmatched */
};

struct entry {
	uint32_t hash;
	const cJSON *command; /* of a run */
	const cJSON **slot;   /* of a row */
};

struct entries {
	struct entry *at;
	int count;
};

/* The longest common subsequence. */
static void match_middle(struct entries rows, struct entries ran)
{
	size_t width = (size_t)ran.count + 1;

	if ((size_t)rows.count * width > MOST_PAIRS)
		return;
	AUTO_FREE int *best = xcalloc(((size_t)rows.count + 1) * width, sizeof(*best));
	for (int i = rows.count - 1; i >= 0; i--) {
		int *here = best + i * width;

		for (int j = ran.count - 1; j >= 0; j--)
			here[j] = rows.at[i].hash == ran.at[j].hash
					  ? here[width + j + 1] + 1
					  : MAX(here[width + j], here[j + 1]);
	}
	for (int i = 0, j = 0; i < rows.count && j < ran.count;) {
		if (rows.at[i].hash == ran.at[j].hash)
			*rows.at[i++].slot = ran.at[j++].command;
		else if (best[(i + 1) * width + j] >= best[i * width + j + 1])
			i++;
		else
			j++;
	}
}

static void match(struct entries rows, struct entries ran)
{
	while (rows.count && ran.count && rows.at->hash == ran.at->hash) {
		*rows.at->slot = ran.at->command;
		rows = (struct entries){rows.at + 1, rows.count - 1};
		ran = (struct entries){ran.at + 1, ran.count - 1};
	}
	while (rows.count && ran.count &&
	       rows.at[rows.count - 1].hash == ran.at[ran.count - 1].hash)
		*rows.at[--rows.count].slot = ran.at[--ran.count].command;
	match_middle(rows, ran);
}

static int test_row(const struct document *document, const char *name)
{
	for (int i = 0; i < document->count; i++) {
		AUTO_FREE char *own =
			document->rows[i].kind == ROW_TEST ? row_name(&document->rows[i]) : NULL;

		if (text_equals(own, name))
			return i;
	}
	return -1;
}

static void match_trail(const cJSON *trail, const struct document *document,
			const struct overlay *overlay)
{
	size_t length = (size_t)cJSON_GetArraySize(json_get(trail, "commands"));
	AUTO_FREE struct entry *rows = xcalloc((size_t)overlay->count, sizeof(*rows));
	AUTO_FREE struct entry *ran = xcalloc(length + 1, sizeof(*ran));
	int row_count = 0;
	int ran_count = 0;

	for (int i = 0; i < overlay->count; i++) {
		const struct row *row = &document->rows[overlay->first + i];
		struct span code = row->line.code;

		if (row->kind == ROW_COMMAND)
			rows[row_count++] =
				(struct entry){hash_bytes(code.start, code.end - code.start),
					       .slot = &overlay->commands[i]};
	}
	JSON_EACH (command, json_get(trail, "commands")) {
		const char *source = json_text(command, "source");

		ran[ran_count++] =
			(struct entry){hash_bytes(source, strlen(source)), .command = command};
	}
	match((struct entries){rows, row_count}, (struct entries){ran, ran_count});
}

bool trail_overlay(const cJSON *trail, const struct document *document, struct overlay *overlay)
{
	const char *name = json_text(trail, "test");
	int first = *name ? test_row(document, name) : 0;
	int end = first + 1;

	if (first < 0)
		return false;
	while (end < document->count && document->rows[end].kind != ROW_TEST)
		end++;
	*overlay = (struct overlay){first, end - first, xcalloc(end - first, sizeof(cJSON *))};
	match_trail(trail, document, overlay);
	return true;
}

static const char *targets_seen_by(const cJSON *trail, const cJSON *wanted)
{
	const char *targets = NULL;

	JSON_EACH (command, json_bool(wanted, "seen") ? json_get(trail, "commands") : NULL) {
		if (json_string(command, "targets"))
			targets = json_string(command, "targets");
		if (command == wanted)
			break;
	}
	return targets;
}

static bool source_has(const cJSON *command, int traits)
{
	const char *source = json_text(command, "source");
	AUTO_FREE char *verb = xstrndup(source, strcspn(source, " \t"));

	return verb_has(verb, traits);
}

/* An action's page is taken before it acts. Any other's, or a failure's, when it is done. */
static bool acts(const cJSON *command)
{
	return source_has(command, TRAIT_LOCKED) && !source_has(command, TRAIT_WATCHES) &&
	       !json_get(command, "failure");
}

static const char *targets_between(const cJSON *trail, const cJSON *before, const cJSON *after)
{
	const char *targets = NULL;

	if (!after)
		targets = json_string(trail, "targets");
	else if (source_has(after, TRAIT_LOCKED | TRAIT_AWAITS) || json_get(after, "failure"))
		targets = targets_seen_by(trail, after);
	return targets || acts(before) ? targets : targets_seen_by(trail, before);
}

static const char *targets_at(const cJSON *trail, const struct document *document, int row)
{
	struct overlay overlay;

	if (!trail_overlay(trail, document, &overlay))
		return NULL;
	AUTO_FREE const cJSON **commands = overlay.commands;
	const cJSON *before = NULL;
	if (row - overlay.first >= overlay.count || row < overlay.first)
		return NULL;
	for (int i = 0; i < row - overlay.first; i++)
		before = commands[i] ? commands[i] : before;
	const cJSON *after = before ? before->next : json_first(json_get(trail, "commands"));
	return targets_between(trail, before, commands[row - overlay.first] ?: after);
}

/* The run's id is another one next time. */
static char *as_template(const char *text, const char *runid)
{
	struct buf template = {0};

	for (const char *at; *runid && (at = strstr(text, runid)); text = at + strlen(runid)) {
		template_add_text(&template, text, at - text);
		template_add_variable(&template, "runid");
	}
	template_add_text(&template, text, strlen(text));
	return buf_detach(&template);
}

static char *target_of_line(char *line, const char *runid)
{
	AUTO_JSON cJSON *target = json_build("{forms:[]}");

	for (char *by; (by = strsep(&line, "\t")) && line;) {
		AUTO_FREE char *value = as_template(strsep(&line, "\t"), runid);
		AUTO_FREE char *form = xstrndup(by, strcspn(by, "~"));

		json_append(target, "forms",
			    json_build("{by:%s, value:%s, partial:%b}", form, value,
				       text_ends(by, "~")));
	}
	return script_print_target(target);
}

static cJSON *read_targets(const char *lines, const char *runid)
{
	AUTO_JSON cJSON *counts = cJSON_CreateObject();
	cJSON *targets = cJSON_CreateArray();

	for (struct span span; line_next(&lines, &span);) {
		AUTO_FREE char *line = span_text(span);

		if (strchr(line, '\t') && !strstr(line, MASK_STAND_IN))
			json_set_number(counts, line, json_int(counts, line, 0) + 1);
	}
	JSON_EACH (count, counts) {
		AUTO_FREE char *line = xstrdup(count->string);
		AUTO_FREE char *target = target_of_line(line, runid);

		cJSON_AddItemToArray(targets, json_build("{target:%s, matches:%j}", target, count));
	}
	return targets;
}

cJSON *trail_targets(const struct last_run *last, const struct document *document, int row)
{
	int test = document->rows[row].test;
	AUTO_FREE char *name = test < 0 ? xstrdup("") : row_name(&document->rows[test]);

	JSON_EACH (trail, last->trails) {
		const char *lines =
			json_is(trail, "test", name) ? targets_at(trail, document, row) : NULL;

		if (lines)
			return read_targets(lines, json_text(trail, "runid"));
	}
	return NULL;
}
