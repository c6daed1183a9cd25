#include "model/ledger.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/stream/record.h"

enum {
	LEDGER_MAX_BYTES = 256 * 1024 * 1024,
	DEAR_FACTOR = 3,
	FEWEST_RUNS_TO_COMPARE = 3,
	MOST_RUNS_TO_COMPARE = 20,
};

void usage_add(struct usage *total, const struct usage *more)
{
	total->calls += more->calls;
	total->input_tokens += more->input_tokens;
	total->output_tokens += more->output_tokens;
	total->cost += more->cost;
	total->unpriced |= more->unpriced;
	total->estimated |= more->estimated;
}

int64_t usage_tokens(const struct usage *usage)
{
	return usage->input_tokens + usage->output_tokens;
}

cJSON *usage_to_json(const struct usage *usage)
{
	cJSON *json = json_build("{calls:%d, input_tokens:%l, output_tokens:%l}", usage->calls,
				 usage->input_tokens, usage->output_tokens);

	if (!usage->unpriced || usage->cost > 0)
		json_set_number(json, "cost", usage->cost);
	if (usage->unpriced)
		json_set_bool(json, "unpriced", true);
	if (usage->estimated)
		json_set_bool(json, "estimated", true);
	return json;
}

static struct usage usage_from_json(const cJSON *json)
{
	return (struct usage){
		.calls = json_int(json, "calls", 0),
		.input_tokens = json_int(json, "input_tokens", 0),
		.output_tokens = json_int(json, "output_tokens", 0),
		.cost = json_number(json, "cost", 0),
		.unpriced = json_bool(json, "unpriced"),
		.estimated = json_bool(json, "estimated"),
	};
}

char *usage_describe(const struct usage *usage)
{
	struct buf out = {0};

	buf_format(&out, "%d model call%s, %s%lld tokens, ", usage->calls,
		   usage->calls == 1 ? "" : "s", usage->estimated ? "about " : "",
		   (long long)usage_tokens(usage));
	if (usage->unpriced && usage->cost == 0)
		buf_add_text(&out, "cost unknown");
	else
		buf_format(&out, "%s$%.4f", usage->unpriced ? "at least " : "", usage->cost);
	return buf_detach(&out);
}

static char *ledger_path(const struct settings *settings)
{
	const char *named = settings_text(settings, SETTING_MODEL_LEDGER);
	const char *state = getenv("XDG_STATE_HOME");
	const char *home = getenv("HOME");

	if (named)
		return xstrdup(named);
	if (state && *state)
		return path_join(state, "aite/model-ledger.ndjson");
	return path_join(home ? home : ".", ".local/state/aite/model-ledger.ndjson");
}

/* A line that is not JSON was cut short by a full disk, and is passed over. */
static int read_line(const char *line, cJSON *ledger, struct error *err)
{
	struct error torn;
	AUTO_JSON cJSON *json = json_parse(line, strlen(line), &torn);

	if (!json)
		return 0;
	cJSON *record = record_parse(line, strlen(line), err);
	if (!record)
		return -1;
	cJSON_AddItemToArray(ledger, record);
	return 0;
}

cJSON *ledger_read(const struct settings *settings, struct error *err)
{
	AUTO_FREE char *path = ledger_path(settings);
	AUTO_JSON cJSON *ledger = cJSON_CreateArray();
	AUTO_BUF struct buf content = {0};

	if (file_exists(path) && file_read(path, LEDGER_MAX_BYTES, &content, err) < 0)
		return NULL;
	char *rest = content.data;
	for (const char *line; (line = strsep(&rest, "\n"));) {
		if (read_line(line, ledger, err) < 0) {
			error_prefix(err, "%s", path);
			return NULL;
		}
	}
	return json_steal(&ledger);
}

static int open_for_append(const struct settings *settings, struct error *err)
{
	AUTO_FREE char *path = ledger_path(settings);
	AUTO_FREE char *folder = path_folder(path);

	if (folder_make(folder, 0700, err) < 0)
		return -1;
	int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
	if (fd < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write the ledger '%s'", path);
	return fd;
}

int ledger_check_writable(const struct settings *settings, struct error *err)
{
	AUTO_CLOSE int fd = open_for_append(settings, err);

	return fd < 0 ? -1 : 0;
}

static bool ends_mid_line(int fd)
{
	char last;

	return lseek(fd, -1, SEEK_END) >= 0 && read(fd, &last, 1) == 1 && last != '\n';
}

int ledger_append(const struct settings *settings, const cJSON *about, const struct usage *usage,
		  struct error *err)
{
	AUTO_CLOSE int fd = open_for_append(settings, err);
	AUTO_JSON cJSON *record = record_new("model-call");
	AUTO_JSON cJSON *counts = usage_to_json(usage);
	AUTO_FREE char *now = clock_timestamp();

	if (fd < 0)
		return -1;
	if (ends_mid_line(fd))
		fd_write_all(fd, "\n", 1);
	json_set_string(record, "at", now);
	json_merge(record, about);
	json_merge(record, counts);
	return record_write(fd, record, err);
}

static void count_record(struct usage *total, const cJSON *record)
{
	struct usage usage = usage_from_json(record);

	usage_add(total, &usage);
}

struct usage ledger_run_total(const cJSON *ledger, const char *run)
{
	struct usage total = {0};

	JSON_EACH (record, ledger) {
		if (json_is(record, "run", run))
			count_record(&total, record);
	}
	return total;
}

struct usage ledger_month_total(const cJSON *ledger)
{
	AUTO_FREE char *month = clock_timestamp();
	struct usage total = {0};

	month[strlen("2031-03")] = '\0';
	JSON_EACH (record, ledger) {
		if (text_starts(json_string(record, "at"), month))
			count_record(&total, record);
	}
	return total;
}

static int compare_doubles(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

/* The ids of the latest other runs with this purpose. */
static cJSON *recent_runs(const cJSON *ledger, const char *run, const char *purpose)
{
	cJSON *runs = cJSON_CreateArray();

	JSON_EACH (record, ledger) {
		const char *id = json_text(record, "run");

		if (!json_is(record, "purpose", purpose) || text_equals(id, run) ||
		    json_list_has(runs, id))
			continue;
		cJSON_AddItemToArray(runs, cJSON_CreateString(id));
		if (cJSON_GetArraySize(runs) > MOST_RUNS_TO_COMPARE)
			cJSON_DeleteItemFromArray(runs, 0);
	}
	return runs;
}

static double times_the_median(double value, double *others, size_t count)
{
	qsort(others, count, sizeof(*others), compare_doubles);
	return others[count / 2] > 0 ? value / others[count / 2] : 0;
}

char *ledger_dear_warning(const cJSON *ledger, const char *run, const char *purpose)
{
	AUTO_JSON cJSON *runs = recent_runs(ledger, run, purpose);
	struct usage own = ledger_run_total(ledger, run);
	double costs[MOST_RUNS_TO_COMPARE];
	double tokens[MOST_RUNS_TO_COMPARE];
	size_t count = 0;

	JSON_EACH (id, runs) {
		struct usage other = ledger_run_total(ledger, id->valuestring);

		costs[count] = other.cost;
		tokens[count++] = (double)usage_tokens(&other);
	}
	if (count < FEWEST_RUNS_TO_COMPARE)
		return NULL;
	double by_cost = times_the_median(own.cost, costs, count);
	double by_tokens = times_the_median((double)usage_tokens(&own), tokens, count);
	if (by_cost < DEAR_FACTOR && by_tokens < DEAR_FACTOR)
		return NULL;
	return xformat("this run was unusually dear: %.1f times the usual %s of the last %zu",
		       by_cost > by_tokens ? by_cost : by_tokens,
		       by_cost > by_tokens ? "cost" : "tokens", count);
}
