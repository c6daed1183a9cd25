#include "core/stream/record.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"

enum {
	INTERRUPT_GRACE_MS = 4000
};

cJSON *record_new(const char *type)
{
	return json_build("{type:%s, v:%d}", type, RECORD_VERSION);
}

bool record_is(const cJSON *record, const char *type)
{
	return json_is(record, "type", type);
}

cJSON *record_from_error(const char *program, const struct error *err)
{
	const char *usual = err->exit == EXIT_OUTSIDE ? "E010" : "E008";

	return json_build("{type:'error', v:%d, code:%s, exit:%d, program:%s, message:%s}",
			  RECORD_VERSION, err->code ? err->code : usual, err->exit, program,
			  err->text);
}

int record_write(int fd, const cJSON *record, struct error *err)
{
	AUTO_FREE char *line = json_print(record);
	size_t length = strlen(line);

	line[length] = '\n'; /* over the terminator, so that the line goes out in one write */
	if (fd_write_all(fd, line, length + 1) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write a record");
	return 0;
}

static int check_shape(const cJSON *record, struct error *err)
{
	const cJSON *version = json_get(record, "v");

	if (!json_string(record, "type"))
		return error_set(err, EXIT_INVALID, "a record is a JSON object with a \"type\"");
	if (version && json_number(record, "v", 0) != RECORD_VERSION)
		return error_set(err, EXIT_INVALID,
				 "this aite reads records with \"v\":%d; a newer one may be needed",
				 RECORD_VERSION);
	return 0;
}

cJSON *record_parse(const char *line, size_t length, struct error *err)
{
	AUTO_JSON cJSON *record = json_parse(line, length, err);

	if (!record || check_shape(record, err) < 0)
		return NULL;
	return json_steal(&record);
}

static int await_input(struct record_reader *reader, struct error *err)
{
	for (;;) {
		struct pollfd waits[] = {
			{reader->fd, POLLIN, 0},
			{reader->feeds_stdout ? STDOUT_FILENO : -1, 0, 0},
			{interrupt_fd(), POLLIN, 0},
		};

		if (!reader->give_up_at && interrupt_pending())
			reader->give_up_at = clock_ms() + INTERRUPT_GRACE_MS;
		if (!reader->give_up_at)
			poll(waits, 3, -1);
		else if (clock_left(reader->give_up_at) > 0)
			poll(waits, 2, clock_left(reader->give_up_at));
		else
			return error_set(err, EXIT_OUTSIDE, "interrupted");
		if (waits[0].revents)
			return 0;
		if (waits[1].revents)
			return error_set(err, EXIT_OUTSIDE, "nothing reads the output any more");
	}
}

/* Windows shells save redirected output as UTF-16, which is converted whole. */
static int read_utf16(struct record_reader *reader, struct error *err)
{
	reader->ended = true;
	if (fd_read_all(reader->fd, RECORD_MAX_BYTES, &reader->pending, err) < 0)
		return -1;
	return encoding_to_utf8(&reader->pending, err);
}

static int read_more(struct record_reader *reader, struct error *err)
{
	struct buf *pending = &reader->pending;

	buf_drop_front(pending, reader->start);
	reader->scanned -= reader->start;
	reader->start = 0;
	if (pending->length > RECORD_MAX_BYTES) {
		error_set(err, EXIT_INVALID, "line %d of the input is over the limit of %d bytes",
			  reader->line + 1, RECORD_MAX_BYTES);
		err->code = "E007";
		return -1;
	}
	if (await_input(reader, err) < 0)
		return -1;
	ssize_t got = buf_read(pending, reader->fd);
	if (got < 0 && errno != EINTR && errno != EAGAIN)
		return error_system(err, EXIT_INVALID, "cannot read records");
	reader->ended = got == 0;
	if (reader->line == 0 &&
	    (text_starts(pending->data, "\xFF\xFE") || text_starts(pending->data, "\xFE\xFF")))
		return read_utf16(reader, err);
	return 0;
}

bool record_buffered(struct record_reader *reader)
{
	const char *text = buf_text(&reader->pending);

	for (; reader->scanned < reader->pending.length; reader->scanned++) {
		if (text[reader->scanned] == '\n' || text[reader->scanned] == '\r')
			return true;
	}
	return reader->ended;
}

/* The next buffered line, less a byte-order mark and leading blanks. */
static const char *take_line(struct record_reader *reader, size_t *length)
{
	const char *line = buf_text(&reader->pending) + reader->start;
	const char *end = buf_text(&reader->pending) + reader->scanned;

	if (reader->scanned < reader->pending.length)
		reader->scanned++;
	reader->start = reader->scanned;
	if (text_starts(line, "\xEF\xBB\xBF"))
		line += 3;
	line += strspn(line, " \t");
	*length = end - line;
	return line;
}

int record_read(struct record_reader *reader, cJSON **record, struct error *err)
{
	*record = NULL;
	while (!*record) {
		size_t length;

		if (!record_buffered(reader)) {
			if (read_more(reader, err) < 0)
				return -1;
			continue;
		}
		if (reader->start == reader->pending.length)
			return 0;
		const char *line = take_line(reader, &length);
		if (length && !(*record = record_parse(line, length, err)))
			return error_prefix(err, "line %d of the input is not a record",
					    reader->line + 1);
		reader->line += line[length] == '\n';
	}
	return 1;
}

void record_reader_release(struct record_reader *reader)
{
	buf_release(&reader->pending);
}
