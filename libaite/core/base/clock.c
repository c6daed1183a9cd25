#include "core/base/base.h"

#include <limits.h>
#include <math.h>
#include <time.h>

static const struct {
	const char *name;
	int64_t ms;
} units[] = {{"d", 86400000}, {"h", 3600000}, {"m", 60000}, {"s", 1000}, {"ms", 1}};

static int64_t read_clock(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_ms(void)
{
	return read_clock(CLOCK_MONOTONIC);
}

int64_t clock_wall_ms(void)
{
	return read_clock(CLOCK_REALTIME);
}

int64_t clock_wall_at(int64_t at)
{
	static _Thread_local int64_t lead;
	int64_t measured = clock_wall_ms() - clock_ms();

	/* The two clocks do not tick over together. */
	if (measured > lead + 1 || measured < lead - 1)
		lead = measured;
	return at + lead;
}

int clock_left(int64_t deadline)
{
	int64_t left = deadline - clock_ms();

	if (left < 0)
		return 0;
	return left > INT_MAX ? INT_MAX : (int)left;
}

char *clock_timestamp(void)
{
	char text[32];
	struct tm utc;
	time_t now = time(NULL);

	strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
	return xstrdup(text);
}

bool duration_parse(const char *text, int64_t *ms)
{
	size_t digits = strspn(text, "0123456789.");
	char *end;
	double count = strtod(text, &end);

	if (digits == 0 || end != text + digits || count > 1e9)
		return false;
	for (size_t i = 0; i < COUNT_OF(units); i++) {
		if (strcasecmp(end, units[i].name) == 0) {
			*ms = llround(count * (double)units[i].ms);
			return true;
		}
	}
	return false;
}

char *duration_format(int64_t ms)
{
	size_t i = ms ? 0 : COUNT_OF(units) - 1;

	while (ms % units[i].ms)
		i++;
	return xformat("%lld%s", (long long)(ms / units[i].ms), units[i].name);
}
