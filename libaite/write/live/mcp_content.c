#include "write/live/mcp_content.h"

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/results/result.h"
#include "core/settings/child.h"
#include "core/stream/record.h"
#include "language/script/script.h"
#include "write/live/telling.h"

enum {
	/* The official clients take a message of 10 MiB, and base64 adds a third. */
	PICTURES_MAX_BYTES = 6 * 1024 * 1024,
	TEXT_MAX_BYTES = 256 * 1024,
	MOST_PICTURES = 3,
};

static cJSON *text_part(const char *text)
{
	return json_build("{type:'text', text:%s}", text);
}

static cJSON *picture_part(const char *path, size_t *room)
{
	AUTO_BUF struct buf png = {0};
	struct error unreadable;

	if (file_read(path, *room, &png, &unreadable) < 0)
		return text_part(unreadable.text);
	*room -= png.length;
	AUTO_FREE char *data = base64_encode(png.data, png.length);
	return json_build("{type:'image', mimeType:'image/png', data:%s}", data);
}

cJSON *mcp_content_text(const char *printed)
{
	return json_build("[%J]", text_part(*printed ? printed : "done"));
}

cJSON *mcp_content_picture(const char *printed)
{
	AUTO_JSON cJSON *tried = child_record(printed, "tried");
	const char *path = json_string(json_first(json_get(tried, "shots")), "path");

	if (!path)
		return mcp_content_text(json_text(json_get(tried, "failure"), "message"));
	return json_build("[%J]", picture_part(path, &(size_t){PICTURES_MAX_BYTES}));
}

static void tell_result(struct buf *text, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const cJSON *suggestion = json_get(result, "suggestion");

	tell_line(text, "%s %s: %s", json_text(result, "status"), json_text(result, "file"),
		  json_text(result, "name"));
	if (!failure)
		return;
	tell_line(text, "at line %d, on %s", json_int(failure, "line", 0),
		  json_text(failure, "url"));
	tell_failure(text, failure);
	JSON_EACH (reason, json_get(suggestion, "because"))
		tell_line(text, "suggests %s: %s", json_text(suggestion, "verdict"),
			  cJSON_GetStringValue(reason));
}

static void tell_error(struct buf *text, const cJSON *error)
{
	AUTO_FREE char *located = json_get(error, "line") ? script_error_text(error) : NULL;

	tell_lines(text, located ? located : json_text(error, "message"));
}

/* What needs mending comes first, since a long text loses its end. */
cJSON *mcp_content_run(const char *printed, const char *complaint)
{
	AUTO_BUF struct buf errors = {0};
	AUTO_BUF struct buf failed = {0};
	AUTO_BUF struct buf others = {0};
	cJSON *content = cJSON_CreateArray();
	size_t room = PICTURES_MAX_BYTES;
	struct error malformed;

	for (size_t length; *printed; printed += length + (printed[length] == '\n')) {
		length = strcspn(printed, "\n");
		AUTO_JSON cJSON *record = record_parse(printed, length, &malformed);
		const char *shot = json_string(json_get(record, "failure"), "shot");

		if (json_is(record, "type", "error"))
			tell_error(&errors, record);
		if (json_is(record, "type", "result"))
			tell_result(result_outcome(record) == OUTCOME_FAILED ? &failed : &others,
				    record);
		if (shot && cJSON_GetArraySize(content) < MOST_PICTURES)
			cJSON_AddItemToArray(content, picture_part(shot, &room));
	}
	if (!errors.length)
		tell_lines(&errors, complaint);
	AUTO_FREE char *whole =
		xformat("%s%s%s", buf_text(&errors), buf_text(&failed), buf_text(&others));
	AUTO_FREE char *text = text_shorten(whole, TEXT_MAX_BYTES);
	json_insert(content, 0, text_part(text));
	return content;
}
