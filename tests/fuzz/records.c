/* libFuzzer target: the record reader and the audit. */
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/stream/audit.h"
#include "core/stream/record.h"

/* What one filter writes, the next must read as one record of the same type. */
static void pass_on(const cJSON *record)
{
	AUTO_FREE char *line = json_print(record);
	struct error err;
	AUTO_JSON cJSON *again = record_parse(line, strlen(line), &err);

	if (strpbrk(line, "\r\n") || !json_same_field(record, again, "type"))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	AUTO_CLOSE int fd = memfd_create("records", 0);
	struct record_reader reader = {.fd = fd};
	struct audit audit = {0};
	struct error err;

	if (fd_write_all(fd, bytes, length) < 0 || lseek(fd, 0, SEEK_SET) < 0)
		abort();
	for (cJSON *record; record_read(&reader, &record, &err) > 0; cJSON_Delete(record)) {
		audit_note(&audit, record);
		pass_on(record);
	}
	audit_check_whole(&audit, &err);
	audit_check_shards(&audit, &err);
	audit_check_ran(&audit, &err);
	if (audit.failed && audit_exit_code(&audit) == EXIT_PASSED)
		abort();
	audit_release(&audit);
	record_reader_release(&reader);
	return 0;
}
