#include "language/check/variables.h"

#include "core/base/nearest.h"
#include "core/secret/totp.h"
#include "language/script/template.h"

void variables_set(struct variables *variables, const char *name, const char *value)
{
	if (!variables->values)
		variables->values = cJSON_CreateObject();
	json_set_string(variables->values, name, value);
}

static char *unset(struct error *err)
{
	err->code = "E005";
	return NULL;
}

static char *get_own(const struct variables *variables, const char *name, struct error *err)
{
	const char *value = json_string(variables->values, name);
	struct nearest nearest = {.word = name};

	if (value)
		return xstrdup(value);
	JSON_EACH (known, variables->values)
		nearest_offer(&nearest, known->string);
	if (nearest.best)
		error_set(err, EXIT_INVALID, "the variable '%s' is not set; did you mean '%s'?",
			  name, nearest.best);
	else
		error_set(err, EXIT_INVALID, "the variable '%s' is not set", name);
	return unset(err);
}

static char *get_environment(const char *name, struct error *err)
{
	const char *value = getenv(name);

	if (value)
		return xstrdup(value);
	error_set(err, EXIT_INVALID, "the environment variable '%s' is not set", name);
	return unset(err);
}

/* CI systems hand over a secret that a job may not see as an empty string. */
static char *get_secret(struct variables *variables, const char *name, struct error *err)
{
	const char *own = json_string(variables->values, name);
	char *value = own ? xstrdup(own) : get_environment(name, err);

	if (value && !*value) {
		free(value);
		error_set(err, EXIT_INVALID, "the secret '%s' is empty", name);
		return unset(err);
	}
	if (value && variables->mask)
		mask_add(variables->mask, value);
	return value;
}

static char *get_code(struct variables *variables, const char *name, struct error *err)
{
	AUTO_FREE char *key = get_secret(variables, name, err);

	if (!key)
		return NULL;
	char *code = totp_code(key, time(NULL), err);
	if (!code) {
		error_prefix(err, "{{totp:%s}}", name);
		err->code = "E003";
	} else if (variables->mask) {
		mask_add(variables->mask, code);
	}
	return code;
}

char *variables_get(struct variables *variables, const char *name, struct error *err)
{
	if (strncasecmp(name, "env:", strlen("env:")) == 0)
		return get_environment(name + strlen("env:"), err);
	if (strncasecmp(name, "secret:", strlen("secret:")) == 0)
		return get_secret(variables, name + strlen("secret:"), err);
	if (strncasecmp(name, "totp:", strlen("totp:")) == 0)
		return get_code(variables, name + strlen("totp:"), err);
	return get_own(variables, name, err);
}

struct expansion {
	struct variables *variables;
	value_writer *write;
	void *arg;
	struct buf text;
};

static int expand_piece(const char *piece, bool is_variable, void *arg, struct error *err)
{
	struct expansion *expansion = arg;
	AUTO_FREE char *value =
		is_variable ? variables_get(expansion->variables, piece, err) : NULL;

	if (is_variable && !value)
		return -1;
	if (value && expansion->write)
		return expansion->write(&expansion->text, value, expansion->arg, err) < 0
			       ? error_prefix(err, "{{%s}}", piece)
			       : 0;
	buf_add_text(&expansion->text, value ? value : piece);
	return 0;
}

char *variables_expand_with(struct variables *variables, const char *template, value_writer *write,
			    void *arg, struct error *err)
{
	struct expansion expansion = {variables, write, arg, {0}};

	if (template_each(template, expand_piece, &expansion, err) == 0)
		return buf_detach(&expansion.text);
	buf_release(&expansion.text);
	return NULL;
}

char *variables_expand(struct variables *variables, const char *template, struct error *err)
{
	return variables_expand_with(variables, template, NULL, NULL, err);
}

static int expand_in_place(struct variables *variables, cJSON *tree, struct error *err)
{
	if (text_equals(tree->string, "source"))
		return 0;
	if (cJSON_IsString(tree)) {
		AUTO_FREE char *expanded = variables_expand(variables, tree->valuestring, err);

		if (!expanded)
			return -1;
		cJSON_SetValuestring(tree, expanded);
	}
	JSON_EACH (item, tree) {
		if (expand_in_place(variables, item, err) < 0)
			return -1;
	}
	return 0;
}

cJSON *variables_expand_tree(struct variables *variables, const cJSON *tree, struct error *err)
{
	AUTO_JSON cJSON *copy = tree ? json_copy(tree) : cJSON_CreateNull();

	return expand_in_place(variables, copy, err) < 0 ? NULL : json_steal(&copy);
}
