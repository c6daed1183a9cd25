/* Including a fragment. */
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "language/script/bounds.h"
#include "language/script/parser.h"
#include "language/script/statement.h"
#include "language/script/template.h"

static int load_fragment(const struct script *script, const char *path, struct buf *out,
			 struct error *err)
{
	if (source_load_plain(script, path, out, err) < 0)
		return -1;
	return encoding_to_utf8(out, err) < 0 ? error_prefix(err, "%s", path) : 0;
}

static int check_depth(const struct source *fragment, struct span span, struct fault *fault)
{
	for (const struct source *outer = fragment->includer; outer; outer = outer->includer) {
		if (text_equals(outer->identity, fragment->identity))
			return fault_set(fault, "E006", span,
					 "'%s' includes itself: this is a cycle", fragment->file);
	}
	if (fragment->depth > SCRIPT_MAX_INCLUDE_DEPTH)
		return fault_set(fault, "E007", span, "fragments nest deeper than the limit of %d",
				 SCRIPT_MAX_INCLUDE_DEPTH);
	return 0;
}

int fragment_include(struct parser *parser, const struct source *source, const cJSON *run,
		     struct span span, struct fault *fault)
{
	AUTO_FREE char *name = template_display(json_first(json_get(run, "args"))->valuestring);
	AUTO_FREE char *folder = path_folder(source->file);
	AUTO_FREE char *path =
		path_join(folder, text_starts(name, "./") && name[2] != '/' ? name + 2 : name);
	AUTO_FREE char *identity = source_identity(path);
	struct source fragment = {path, identity, source, .depth = source->depth + 1};
	AUTO_BUF struct buf content = {0};
	int errors_before = parser->error_count;
	struct error err;

	if (check_depth(&fragment, span, fault) < 0)
		return -1;
	if (json_list_has(parser->faulty, identity))
		return 0;
	if (load_fragment(parser->script, path, &content, &err) < 0)
		return fault_set(fault, err.code ? err.code : "E006", span, "%s", err.text);
	if (source_shape(buf_text(&content), true) == SHAPE_TESTS)
		return fault_set(fault, "E006", span,
				 "'%s' has a 'test' line, so it is not a fragment", path);
	parser->read(parser, &fragment, buf_text(&content));
	if (parser->error_count > errors_before)
		cJSON_AddItemToArray(parser->faulty, cJSON_CreateString(identity));
	else if (!run->next)
		return fault_set(fault, "E006", span, "'%s' has no command", path);
	return 0;
}

void fragment_add_via(struct parser *parser, cJSON *command, const struct source *includer)
{
	if (!includer)
		return;
	fragment_add_via(parser, command, includer->includer);
	json_append(command, "via",
		    json_build("{file:%s, line:%d}", includer->file, includer->number));
	parser->usage.bytes += strlen(includer->file);
	parser->total.bytes += strlen(includer->file);
}
