#include "core/settings/option.h"
#include "core/settings/settings.h"

const struct option option_table[] = {
#define OPTION(id, ...) {__VA_ARGS__},
#define OPTION_AGAIN(...) {__VA_ARGS__},
#include "core/settings/options/all.def"
	{0},
};

static const char *const names[] = {
#define OPTION(id, name, ...) name,
#define OPTION_AGAIN(...)
#include "core/settings/options/all.def"
};

const char *setting_name(enum setting setting)
{
	return names[setting];
}

enum setting setting_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (text_equals(names[i], name))
			return (enum setting)i;
	}
	fprintf(stderr, "aite: no option is called '%s'\n", name);
	abort();
}
