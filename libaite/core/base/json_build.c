/* json_build(): JSON values from a printf-like pattern. */
#include "core/base/base.h"

struct builder {
	const char *at;
	va_list args;
};

static cJSON *build_value(struct builder *builder);

static _Noreturn void malformed(const struct builder *builder)
{
	fprintf(stderr, "aite: bug: malformed json_build pattern at '%s'\n", builder->at);
	abort();
}

static bool accept(struct builder *builder, const char *token)
{
	builder->at += strspn(builder->at, " ,");
	if (!text_starts(builder->at, token))
		return false;
	builder->at += strlen(token);
	return true;
}

static char *take_until(struct builder *builder, char stop)
{
	const char *end = strchr(builder->at, stop);

	if (!end)
		malformed(builder);
	char *text = xstrndup(builder->at, end - builder->at);
	builder->at = end + 1;
	return text;
}

static cJSON *string_or_null(const char *text)
{
	return text ? cJSON_CreateString(text) : NULL;
}

static cJSON *build_argument(struct builder *builder)
{
	switch (*builder->at++) {
	case 's':
		return string_or_null(va_arg(builder->args, const char *));
	case 'd':
		return cJSON_CreateNumber(va_arg(builder->args, int));
	case 'l':
		return cJSON_CreateNumber((double)va_arg(builder->args, int64_t));
	case 'f':
		return cJSON_CreateNumber(va_arg(builder->args, double));
	case 'b':
		return cJSON_CreateBool(va_arg(builder->args, int));
	case 'j':
		return json_copy(va_arg(builder->args, const cJSON *));
	case 'J':
		return va_arg(builder->args, cJSON *);
	default:
		malformed(builder);
	}
}

static cJSON *build_object(struct builder *builder)
{
	cJSON *object = cJSON_CreateObject();

	while (!accept(builder, "}")) {
		AUTO_FREE char *key = take_until(builder, ':');

		json_set(object, key, build_value(builder));
	}
	return object;
}

static cJSON *build_array(struct builder *builder)
{
	cJSON *array = cJSON_CreateArray();

	while (!accept(builder, "]"))
		cJSON_AddItemToArray(array, build_value(builder));
	return array;
}

static cJSON *build_number(struct builder *builder)
{
	char *end;
	double number = strtod(builder->at, &end);

	if (end == builder->at)
		malformed(builder);
	builder->at = end;
	return cJSON_CreateNumber(number);
}

static cJSON *build_value(struct builder *builder)
{
	if (accept(builder, "%"))
		return build_argument(builder);
	if (accept(builder, "{"))
		return build_object(builder);
	if (accept(builder, "["))
		return build_array(builder);
	if (accept(builder, "true"))
		return cJSON_CreateTrue();
	if (accept(builder, "false"))
		return cJSON_CreateFalse();
	if (accept(builder, "null"))
		return cJSON_CreateNull();
	if (accept(builder, "'")) {
		AUTO_FREE char *text = take_until(builder, '\'');

		return cJSON_CreateString(text);
	}
	return build_number(builder);
}

cJSON *json_build(const char *pattern, ...)
{
	struct builder builder = {.at = pattern};

	va_start(builder.args, pattern);
	cJSON *value = build_value(&builder);
	va_end(builder.args);
	return value;
}
