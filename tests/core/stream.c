/* libaite/core/stream: reading records, and judging a stream. */
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"
#include "core/base/file.h"
#include "core/stream/filter.h"

static int note_type(cJSON *record, void *types, struct error *err)
{
	(void)err;
	buf_format(types, "%s ", json_text(record, "type"));
	return 0;
}

/* The types that were read, then the error's code and message or the exit code. */
static char *outcome_of(const char *bytes, size_t length)
{
	AUTO_CLOSE int fd = memfd_create("records", 0);
	struct audit audit = {0};
	struct error err = {0};
	struct buf said = {0};

	CHECK(fd_write_all(fd, bytes, length) == 0 && lseek(fd, 0, SEEK_SET) == 0);
	if (filter_each(fd, &audit, note_type, &said, &err) < 0 ||
	    audit_check_shards(&audit, &err) < 0 || audit_check_ran(&audit, &err) < 0)
		buf_format(&said, "%s %s", err.code ? err.code : "-", err.text);
	else
		buf_format(&said, "exit %d", audit_exit_code(&audit));
	audit_release(&audit);
	return buf_detach(&said);
}

#define PASSED "{\"type\":\"result\",\"v\":1,\"status\":\"passed\"}"
#define RUN(id, shard) "{\"type\":\"run\",\"run\":\"" id "\",\"shard\":\"" shard "\"}\n"
#define END(id) "{\"type\":\"end\",\"run\":\"" id "\"}\n"

static const char *const streams[][2] = {
	{"\xEF\xBB\xBF" PASSED "\r\n\r\n \t" PASSED "\r" PASSED, "result result result exit 0"},
	{"{\"type\":\"new\"}\n" PASSED, "new result exit 0"},
	{"", "- no test ran"},
	{"{\"type\":\"result\",\"status\":\"skipped\"}",
	 "result - no test ran: all 1 were skipped"},
	{"{\"type\":\"result\",\"status\":\"PASSED\"}", "result exit 1"},
	{"{\"type\":\"result\",\"status\":\"error\"}", "result exit 3"},
	{PASSED "\n{\"type\":\"error\",\"exit\":0}", "result error exit 2"},
	{PASSED "\n{\"type\":", "result - line 2 of the input is not a record"},
	{PASSED PASSED, "- line 1 of the input is not a record"},
	{"[1]", "- line 1 of the input is not a record: a record is a JSON object"},
	{"{\"type\":\"result\",\"v\":2}", "- line 1 of the input is not a record: this aite reads"},
	{"{\"type\":\"parse\"}\n" PASSED, "parse result E009 the list of tests is truncated"},
	{RUN("a", "1/1") PASSED "\n" END("b"), "run result end E009 run 'a' is truncated"},
	{PASSED "\n{\"type\":\"end\",\"failed\":1}", "result end E009 the run counted 1 failed"},
	{RUN("a", "2/2") END("a") PASSED, "run end result E009 shard 1/2 is missing"},
	{RUN("a", "1/1") RUN("b", "1/1") END("a") END("b"),
	 "run run end end E009 shard 1/1 is there"},
	{RUN("a", "1/1") RUN("b", "1/2") END("a") END("b"),
	 "run run end end E009 the shards do not"},
};

static void check_limits(void)
{
	size_t length = RECORD_MAX_BYTES + 1024 * 1024;
	AUTO_FREE char *line = xcalloc(length, 1);

	memset(line, '[', length);
	AUTO_FREE char *deep = outcome_of(line, 100000);
	AUTO_FREE char *lengthy = outcome_of(line, length);
	CHECK(strstr(deep, "not a record"));
	CHECK(text_starts(lengthy, "E007 "));
}

int main(void)
{
	AUTO_BUF struct buf wide = {0};

	for (size_t i = 0; i < COUNT_OF(streams); i++) {
		AUTO_FREE char *said = outcome_of(streams[i][0], strlen(streams[i][0]));

		CHECK_NEW_TEXT(xstrndup(said, strlen(streams[i][1])), streams[i][1]);
	}
	buf_add_text(&wide, "\xFF\xFE");
	for (const char *c = PASSED "\r\n"; *c; c++)
		buf_add(&wide, (char[]){*c, 0}, 2);
	CHECK_NEW_TEXT(outcome_of(wide.data, wide.length), "result exit 0");
	check_limits();
	return check_finish();
}
