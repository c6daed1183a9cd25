/* libFuzzer target: the lock reader. What it prints must read back. */
#include "language/lock/lock.h"
#include "as_file.h"

static char *reprint(const void *bytes, size_t length)
{
	AUTO_FREE char *script =
		path_join(folder_with("a.aite.lock.json", bytes, length), "a.aite");
	AUTO_JSON cJSON *lock = lock_read(script, &(struct error){0});

	return lock ? lock_print(lock) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	AUTO_FREE char *once = reprint(bytes, length);
	AUTO_FREE char *twice = once ? reprint(once, strlen(once)) : NULL;

	if (once && !twice)
		abort();
	return 0;
}
