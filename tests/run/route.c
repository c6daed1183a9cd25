#include "run/network/route.h"
#include "check.h"

static const struct {
	const char *pattern;
	const char *url;
	bool matches;
} cases[] = {
	{"/a", "http://h/a?x=1#y", true},
	{"/a", "http://h/a/", false},
	{"/a", "http://h/b/a", false},
	{"/", "http://h/", true},
	{"/a/*", "http://h/a/7", true},
	{"/a/*", "http://h/a/", false},
	{"/a/*", "http://h/a/7/8", false},
	{"/*.png", "http://h/x.png", true},
	{"/a/**", "http://h/a", true},
	{"/a/**", "http://h/ab", false},
	{"/a/**/z", "http://h/a/z", true},
	{"/a/**/z", "http://h/a/z/b/z", true},
	{"/a/**/z", "http://h/a/z/b", false},
	{"**/tax", "http://h/api/v1/tax", true},
	{"/[id]/zoë", "http://h/%5Bid%5D/zo%C3%AB", true},
	{"/[id]", "http://h/i", false},
	{"/s?a=1&b=x y", "http://h/s?b=x+y&a=1", true},
	{"/s?a=1", "http://h/s?a=1&b=2", false},
	{"/s?a=*", "http://h/s?a=9", true},
	{"/s?a=1", "http://h/s", false},
	{"http://H:80/a", "http://h/a", true},
	{"http://h/a", "http://h:81/a", false},
	{"https://*.h/**", "https://x.h/a", true},
	{"http://h", "http://h/", true},
};

int main(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		check_that(route_matches("ANY", cases[i].pattern, "PUT", cases[i].url) ==
				   cases[i].matches,
			   __FILE__, __LINE__, cases[i].pattern);
	CHECK(route_matches("get", "/a", "GET", "http://h/a"));
	CHECK(!route_matches("POST", "/a", "GET", "http://h/a"));
	return check_finish();
}
