#include "core/settings/option.h"

#include <ctype.h>

enum {
	MAX_COUNT = 100000000
};

bool option_serves(const struct option *option, const char *users)
{
	AUTO_FREE char *words = xstrdup(users);
	char *rest = words;

	for (const char *user; (user = strsep(&rest, " "));) {
		if (text_has_word(option->users, user))
			return true;
	}
	return !*option->users;
}

const struct option *option_find(const char *name, const char *users)
{
	for (const struct option *option = option_table; option->name; option++) {
		if (text_equals(option->name, name) && option_serves(option, users))
			return option;
	}
	return NULL;
}

char *option_variable(const struct option *option)
{
	char *name = xformat("AITE_%s", option->name);

	for (char *at = name; *at; at++)
		*at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
	return name;
}

static bool read_count(const char *text, const char **end, long *count)
{
	size_t digits = strspn(text, "0123456789");

	*end = text + digits;
	*count = strtol(text, NULL, 10);
	return digits > 0 && *count <= MAX_COUNT;
}

static cJSON *flag_value(const char *text)
{
	AUTO_FREE char *word = text_fold(text);

	if (text_has_word("1 true yes on", word))
		return cJSON_CreateTrue();
	return text_has_word("0 false no off", word) ? cJSON_CreateFalse() : NULL;
}

static cJSON *count_value(const char *text, int least)
{
	long count;

	if (!read_count(text, &text, &count) || *text || count < least)
		return NULL;
	return cJSON_CreateNumber((double)count);
}

static cJSON *amount_value(const char *text)
{
	char *end;
	double amount = strtod(text, &end);

	if (end == text || *end || text[strspn(text, "0123456789.e-")] || amount < 0)
		return NULL;
	return cJSON_CreateNumber(amount);
}

static cJSON *duration_value(const char *text)
{
	int64_t ms;

	return duration_parse(text, &ms) ? cJSON_CreateNumber((double)ms) : NULL;
}

static cJSON *choice_value(const char *text, const char *choices)
{
	AUTO_FREE char *word = text_fold(text);
	AUTO_FREE char *wanted = xformat("|%s|", word);
	AUTO_FREE char *all = xformat("|%s|", choices);

	return strstr(all, wanted) && !strchr(word, '|') ? cJSON_CreateString(word) : NULL;
}

static cJSON *shard_value(const char *text)
{
	long index;
	long total;

	if (!read_count(text, &text, &index) || *text != '/' ||
	    !read_count(text + 1, &text, &total) || *text || index < 1 || index > total)
		return NULL;
	AUTO_FREE char *shard = xformat("%ld/%ld", index, total);
	return cJSON_CreateString(shard);
}

static cJSON *pair_value(const char *text)
{
	const char *equals = strchr(text, '=');

	if (!equals || equals == text)
		return NULL;
	AUTO_FREE char *key = xstrndup(text, equals - text);
	cJSON *pair = cJSON_CreateObject();
	json_set_string(pair, key, equals + 1);
	return pair;
}

static cJSON *read_value(const struct option *option, const char *text)
{
	switch (option->kind) {
	case OPTION_FLAG:
		return flag_value(text);
	case OPTION_COUNT:
		return count_value(text, option->least);
	case OPTION_COUNT_OR_AUTO:
		return strcasecmp(text, "auto") ? count_value(text, option->least)
						: cJSON_CreateString("auto");
	case OPTION_AMOUNT:
		return amount_value(text);
	case OPTION_DURATION:
		return duration_value(text);
	case OPTION_CHOICE:
		return choice_value(text, option->value);
	case OPTION_SHARD:
		return shard_value(text);
	case OPTION_PAIRS:
		return pair_value(text);
	default:
		return *text ? cJSON_CreateString(text) : NULL;
	}
}

static const char *expectation(const struct option *option)
{
	switch (option->kind) {
	case OPTION_FLAG:
		return "true or false";
	case OPTION_COUNT:
		return option->least ? "a whole number above 0" : "a whole number";
	case OPTION_COUNT_OR_AUTO:
		return "a whole number above 0, or auto";
	case OPTION_AMOUNT:
		return "a number such as 0.5";
	case OPTION_DURATION:
		return "a time such as 250ms, 5s or 2m";
	case OPTION_SHARD:
		return "I/N with I from 1 to N";
	default:
		return option->value;
	}
}

int option_store(const struct option *option, const char *text, cJSON *values, struct error *err)
{
	AUTO_JSON cJSON *value = read_value(option, text);
	cJSON *earlier = json_get(values, option->name);

	if (!value)
		return error_set(err, EXIT_INVALID, "wanted %s, found '%s'", expectation(option),
				 text);
	if (option->opposite && cJSON_IsTrue(value))
		json_set_bool(values, option->opposite, false);
	if (option->kind == OPTION_LIST)
		json_append(values, option->name, json_steal(&value));
	else if (option->kind == OPTION_PAIRS && earlier)
		json_merge(earlier, value);
	else
		json_set(values, option->name, json_steal(&value));
	return 0;
}

static void print_row(FILE *out, const char *flag, const char *help, const char *fallback)
{
	enum {
		COLUMN = 24
	};

	if (strlen(flag) >= COLUMN)
		fprintf(out, "  %s\n  %*s%s", flag, COLUMN, "", help);
	else
		fprintf(out, "  %-*s%s", COLUMN, flag, help);
	if (fallback)
		fprintf(out, " (default: %s)", fallback);
	fputc('\n', out);
}

void option_print_help(FILE *out, const char *users)
{
	for (const struct option *option = option_table; option->name; option++) {
		if (option_find(option->name, users) != option)
			continue;
		AUTO_FREE char *flag = option->value
					       ? xformat("--%s %s", option->name, option->value)
					       : xformat("--%s", option->name);
		print_row(out, flag, option->help, option->fallback);
	}
	print_row(out, "--help", "show this help", NULL);
	print_row(out, "--version", "show the version", NULL);
}
