#include "write/live/rewrite.h"

#include "core/base/file.h"
#include "core/base/url.h"
#include "core/web/http_client.h"
#include "language/script/print.h"
#include "language/script/template.h"
#include "repair/lock/run_values.h"
#include "write/live/commands.h"

enum {
	/* A shorter one, such as 1, is an id only where it stands in an address. */
	SHORTEST_DISTINCT_VALUE = 3
};

struct generalising {
	struct buf out;
	const cJSON *values;
};

static int generalise_piece(const char *piece, bool is_variable, void *arg, struct error *err)
{
	struct generalising *generalising = arg;

	(void)err;
	if (is_variable) {
		template_add_variable(&generalising->out, piece);
	} else if (strstr(piece, "{{")) {
		template_add_text(&generalising->out, piece, strlen(piece));
	} else {
		AUTO_FREE char *hidden = run_values_hide(generalising->values, piece);

		buf_add_text(&generalising->out, hidden);
	}
	return 0;
}

static void generalise_string(cJSON *item, const cJSON *values)
{
	AUTO_JSON cJSON *usable = cJSON_CreateObject();
	struct generalising generalising = {.values = usable};
	bool is_address = *item->valuestring == '/' && item->valuestring[1] != '/';
	struct error malformed;

	JSON_EACH (value, values) {
		if (strlen(value->valuestring) >= (is_address ? 1 : SHORTEST_DISTINCT_VALUE))
			json_set(usable, value->string, json_copy(value));
	}
	if (template_each(item->valuestring, generalise_piece, &generalising, &malformed) == 0)
		cJSON_SetValuestring(item, buf_text(&generalising.out));
	buf_release(&generalising.out);
}

void rewrite_part_with_variables(cJSON *part, const cJSON *values)
{
	bool is_keyword = text_has_word("role var cookie", json_string(part, "by")) ||
			  text_has_word("var cookie", json_string(part, "kind")) ||
			  json_is(part, "op", "is");

	JSON_EACH (child, is_keyword ? NULL : part) {
		if (!cJSON_IsString(child))
			rewrite_part_with_variables(child, values);
		else if (text_has_word("value text json body answer", child->string))
			generalise_string(child, values);
	}
}

static void print_again(cJSON *command)
{
	AUTO_FREE char *source = script_print_command(command);

	json_set_string(command, "source", source);
}

void rewrite_with_variables(cJSON *commands, const cJSON *values)
{
	JSON_EACH (command, commands) {
		const char *verb = json_text(command, "verb");
		AUTO_JSON cJSON *before = json_copy(command);
		cJSON *arg = json_first(json_get(command, "args"));

		if (command_included(command))
			continue;
		rewrite_part_with_variables(command, values);
		if (!text_has_word("goto type select", verb))
			arg = arg && text_has_word("request set call", verb) ? arg->next : NULL;
		for (; arg; arg = arg->next)
			generalise_string(arg, values);
		if (!cJSON_Compare(before, command, true))
			print_again(command);
	}
}

static bool drop_origin(cJSON *address, const char *origin)
{
	AUTO_FREE char *own = cJSON_IsString(address) ? http_origin(address->valuestring) : NULL;

	if (!text_equals(own, origin))
		return false;
	const char *rest = url_after_origin(address->valuestring);
	AUTO_FREE char *login = url_login(address->valuestring);
	/* "//x" alone would name a host, and a login would be lost. */
	if (text_starts(rest, "//") || login)
		return false;
	AUTO_FREE char *path = xformat("%s%s", *rest == '/' ? "" : "/", rest);
	return cJSON_SetValuestring(address, path) != NULL;
}

void rewrite_addresses(cJSON *draft, const char *base_url)
{
	AUTO_FREE char *origin = base_url ? http_origin(base_url) : NULL;

	drop_origin(json_get(json_get(draft, "start"), "url"), origin);
	JSON_EACH (step, json_get(draft, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			int place = json_is(command, "verb", "request");

			if (command_address(command) && !command_included(command) &&
			    drop_origin(cJSON_GetArrayItem(json_get(command, "args"), place),
					origin))
				print_again(command);
		}
	}
}

static void move_path(cJSON *item, size_t offset, const char *from, const char *to)
{
	const char *path = item ? item->valuestring + offset : "/";

	if (*path == '/' || text_starts(path, "{{"))
		return;
	AUTO_FREE char *whole = path_join(from, path);
	AUTO_FREE char *relative = path_relative(to, whole);
	AUTO_FREE char *text = xformat("%.*s%s", (int)offset, item->valuestring, relative);
	cJSON_SetValuestring(item, text);
}

void rewrite_paths(cJSON *command, const char *from, const char *to)
{
	cJSON *options = json_get(command, "options");
	cJSON *subject = json_get(command, "subject");
	bool takes_files = text_has_word("upload run", json_string(command, "verb"));

	JSON_EACH (path, takes_files ? json_get(command, "args") : NULL)
		move_path(path, 0, from, to);
	JSON_EACH (part, json_get(options, "file")) {
		if (strchr(part->valuestring, '='))
			move_path(part, strcspn(part->valuestring, "=") + 1, from, to);
	}
	move_path(json_get(options, "db"), 0, from, to);
	if (json_is(command, "verb", "mock"))
		move_path(json_get(options, "file"), 0, from, to);
	if (text_has_word("file picture", json_string(subject, "kind")))
		move_path(json_get(subject, "value"), 0, from, to);
}
