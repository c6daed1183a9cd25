/* libFuzzer target: the journey reader. */
#include "write/journey/journey.h"
#include "as_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	const char *folder = folder_with("a.md", bytes, length);
	AUTO_FREE char *path = path_join(folder, "a.md");
	struct error err = {0};
	AUTO_JSON cJSON *journey = journeys_read(path, folder, &err);

	if (!journey && !*err.text)
		abort();
	return 0;
}
