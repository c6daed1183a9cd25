/* For a reader that takes a path. */
#pragma once

#include "core/base/file.h"

/* Writes the bytes under this name in a folder of the process's own, and returns that folder. */
static const char *folder_with(const char *name, const uint8_t *bytes, size_t length)
{
	static char *folder;
	struct error err;

	if (!folder)
		folder = folder_make_temporary("aite-fuzz-", &err);
	AUTO_FREE char *path = path_join(folder, name);
	FILE *file = fopen(path, "we");
	if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
		abort();
	return folder;
}
