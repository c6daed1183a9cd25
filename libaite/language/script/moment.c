#include "language/script/moment.h"

#include <time.h>

static time_t in_zone(struct tm *parts, const char *zone)
{
	AUTO_FREE char *own = getenv("TZ") ? xstrdup(getenv("TZ")) : NULL;

	if (zone)
		setenv("TZ", zone, 1);
	parts->tm_isdst = -1;
	time_t seconds = mktime(parts);
	if (own)
		setenv("TZ", own, 1);
	else
		unsetenv("TZ");
	tzset();
	return seconds;
}

static const char *read_time_of_day(const char *text, struct tm *parts, double *fraction)
{
	const char *rest = strptime(text, "%H:%M", parts);
	char *end = NULL;

	if (rest && *rest == ':')
		rest = strptime(rest, ":%S", parts);
	if (!rest || *rest != '.')
		return rest;
	*fraction = strtod(rest, &end);
	return *fraction < 1 ? end : NULL;
}

bool moment_parse(const char *text, const char *zone, int64_t *ms)
{
	struct tm parts = {0};
	double fraction = 0;
	const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, "%F", &parts) : NULL;

	if (rest && *rest && strchr("Tt ", *rest))
		rest = read_time_of_day(rest + 1, &parts, &fraction);
	bool has_offset = rest && *rest;
	if (has_offset)
		rest = strptime(rest, "%z", &parts);
	if (!rest || *rest)
		return false;
	int day = parts.tm_mday;
	long offset = parts.tm_gmtoff;
	time_t seconds = has_offset ? timegm(&parts) - offset : in_zone(&parts, zone);
	*ms = (int64_t)seconds * 1000 + (int64_t)(fraction * 1000);
	return parts.tm_mday == day; /* the 30th of February would have become March */
}
