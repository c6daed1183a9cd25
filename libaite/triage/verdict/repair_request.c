#include "triage/verdict/repair_request.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/results/store.h"

static const char SHELF[] = ".repairs";

char *repair_request_write(const char *results, const cJSON *result, struct error *err)
{
	AUTO_FREE char *path = store_path(results, SHELF, result);
	AUTO_FREE char *now = clock_timestamp();
	AUTO_JSON cJSON *request = json_build("{requested:%s, result:%j}", now, result);

	return store_save(path, request, err) < 0 ? NULL : xstrdup(path);
}

void repair_request_withdraw(const char *results, const cJSON *result)
{
	AUTO_FREE char *path = store_path(results, SHELF, result);

	unlink(path);
}

cJSON *repair_request_list(const char *results)
{
	AUTO_FREE char *shelf = path_join(results, SHELF);

	return store_list(shelf, ".json");
}
