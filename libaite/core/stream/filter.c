#include "core/stream/filter.h"

#include <unistd.h>

#include "core/base/interrupt.h"

static int each_record(struct record_reader reader, struct audit *audit, record_handler *handle,
		       void *arg, struct error *err)
{
	int outcome;

	interrupt_catch();
	do {
		AUTO_JSON cJSON *record = NULL;

		outcome = record_read(&reader, &record, err);
		if (outcome > 0) {
			audit_note(audit, record);
			outcome = handle(record, arg, err) < 0 ? -1 : 1;
		}
	} while (outcome > 0);
	record_reader_release(&reader);
	if (outcome < 0)
		return -1;
	if (interrupt_pending() && !audit->break_reported)
		return error_set(err, EXIT_OUTSIDE, "interrupted");
	return audit_check_whole(audit, err);
}

int filter_each(int fd, struct audit *audit, record_handler *handle, void *arg, struct error *err)
{
	return each_record((struct record_reader){.fd = fd}, audit, handle, arg, err);
}

struct change {
	const char *type;
	record_handler *change;
	void *arg;
};

/* A record is passed on even when changing it fails: a finished result is never lost. */
static int change_and_pass(cJSON *record, void *arg, struct error *err)
{
	const struct change *change = arg;
	bool is_wanted = !change->type || record_is(record, change->type);
	int outcome = is_wanted ? change->change(record, change->arg, err) : 0;

	if (record_write(STDOUT_FILENO, record, err) < 0)
		return -1;
	return outcome;
}

int filter_change(const char *type, record_handler *change, void *arg, struct error *err)
{
	struct change plan = {type, change, arg};
	struct audit audit = {0};
	struct record_reader reader = {.fd = STDIN_FILENO, .feeds_stdout = true};
	int outcome = each_record(reader, &audit, change_and_pass, &plan, err);

	audit_release(&audit);
	return outcome < 0 ? -1 : (int)audit.worst_error;
}
