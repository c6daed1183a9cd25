#include "write/live/mcp_progress.h"

#include "core/stream/record.h"

char *mcp_progress_news(struct mcp_progress *progress, const char *printed)
{
	char *news = NULL;

	for (const char *line, *end; (end = strchr(line = printed + progress->read, '\n'));) {
		struct error is_text;
		AUTO_JSON cJSON *record = record_parse(line, end - line, &is_text);

		progress->read = end + 1 - printed;
		if (!json_is(record, "type", "result"))
			continue;
		free(news);
		news = xformat("test %d %s: %s: %s", ++progress->tests, json_text(record, "status"),
			       json_text(record, "file"), json_text(record, "name"));
	}
	if (!news && clock_ms() - progress->told_at >= MCP_PROGRESS_MS)
		news = progress->tests ? xformat("at work, after test %d", progress->tests)
				       : xstrdup("at work");
	if (news)
		progress->told_at = clock_ms();
	return news;
}

cJSON *mcp_progress_notification(const cJSON *request, int count, const char *message)
{
	const cJSON *token =
		json_get(json_get(json_get(request, "params"), "_meta"), "progressToken");

	if (!cJSON_IsString(token) && !cJSON_IsNumber(token))
		return NULL;
	return json_build("{jsonrpc:'2.0', method:'notifications/progress', "
			  "params:{progressToken:%j, progress:%d, message:%s}}",
			  token, count, message);
}
