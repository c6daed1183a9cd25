#include "run/secrets.h"

#include "language/check/variables.h"
#include "language/script/template.h"
#include "run/network/gateway.h"

enum {
	/* A shorter password, such as the "wrong" of a refused sign-in, would garble other tests.
	 */
	SHORTEST_SHARED = 8
};

static const char *const password_words[] = {
	"password", "passwd",     "passphrase",   "passcode",   "passwort",
	"kennwort", "wachtwoord", "mot de passe", "contraseña", "senha",
};

bool command_types_password(const cJSON *command)
{
	JSON_EACH (form, json_is(command, "verb", "type")
				 ? json_get(json_get(command, "target"), "forms")
				 : NULL) {
		AUTO_FREE char *words = text_fold(json_text(form, "value"));

		for (size_t i = 0; i < COUNT_OF(password_words); i++) {
			if (strstr(words, password_words[i]))
				return true;
		}
	}
	return false;
}

static int learn_named(const char *piece, bool is_variable, void *arg, struct error *err)
{
	bool is_secret = text_starts(piece, "secret:") || text_starts(piece, "totp:");
	AUTO_FREE char *name =
		is_variable && is_secret ? xformat("secret%s", strchr(piece, ':')) : NULL;

	if (name)
		free(variables_get(arg, name, err));
	return 0;
}

static void follow_command(struct variables *variables, const cJSON *command, struct mask *typed)
{
	const cJSON *first = json_first(json_get(command, "args"));
	const cJSON *given = first && json_is(command, "verb", "set") ? first->next : first;
	struct error unset;

	if (!cJSON_IsString(given) || (given == first && !command_types_password(command)))
		return;
	AUTO_FREE char *value = variables_expand(variables, cJSON_GetStringValue(given), &unset);
	if (given == first)
		mask_add(typed, value);
	else if (value && cJSON_IsString(first))
		variables_set(variables, first->valuestring, value);
}

static void read_part(struct variables *variables, const cJSON *part, struct mask *typed)
{
	struct error unset;

	if (cJSON_IsString(part))
		template_each(part->valuestring, learn_named, variables, &unset);
	else if (json_get(part, "verb"))
		follow_command(variables, part, typed);
	for (const cJSON *child = part->child; child; child = child->next)
		read_part(variables, child, typed);
}

static void read_test(const struct stage *stage, const cJSON *test, struct mask *named,
		      struct mask *typed)
{
	AUTO_JSON cJSON *values = cJSON_CreateObject();
	struct variables variables = {values, named};

	json_merge(values, settings_get(stage->settings, SETTING_VAR));
	json_merge(values, json_get(test, "vars"));
	read_part(&variables, test, typed);
}

void secrets_keep(struct stage *stage, const struct mask *mask)
{
	JSON_EACH (secret, mask->secrets) {
		if (strlen(secret->valuestring) >= SHORTEST_SHARED)
			mask_add(&stage->secrets, secret->valuestring);
	}
}

void secrets_foresee(struct stage *stage, const cJSON *test)
{
	struct mask typed = {0};

	read_test(stage, test, &stage->secrets, &typed);
	secrets_keep(stage, &typed);
	mask_release(&typed);
}

void secrets_of_tests(const struct settings *settings, const cJSON *tests, struct mask *mask)
{
	const struct stage stage = {.settings = settings};
	struct gateway gateway = {0};
	struct error told_by_the_run;

	JSON_EACH (test, tests)
		read_test(&stage, test, mask, mask);
	gateway_open(&gateway, settings, mask, &told_by_the_run);
	gateway_release(&gateway);
}

void secrets_lend(struct stage *stage, const cJSON *test, struct mask *mask)
{
	read_test(stage, test, &stage->secrets, mask);
	JSON_EACH (secret, json_get(test, "hide"))
		mask_add(&stage->secrets, cJSON_GetStringValue(secret));
	mask->wider = &stage->secrets;
}
