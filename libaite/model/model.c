#include "model/model.h"

#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/platform.h"
#include "core/secret/named.h"
#include "core/settings/program.h"
#include "model/budget.h"
#include "model/call.h"
#include "model/intake.h"
#include "model/prompt.h"
#include "model/tier.h"

enum {
	BRIEFING_MAX_BYTES = 64 * 1024,
	/* Prose takes about four bytes a token and markup fewer, so this errs towards too many. */
	BYTES_PER_TOKEN = 3,
	IMAGE_TOKENS = 1600,
	SHORTEST_GUESSED_SECRET = 8,
};

static int check_tier(const struct settings *settings, const struct tier_options *tier,
		      struct error *err)
{
	struct price price;

	if (!model_setting(settings, tier->command) &&
	    !model_setting(settings, SETTING_MODEL_URL) && !model_api_key(settings))
		return error_set(err, EXIT_INVALID,
				 "--%s needs an API key in AITE_MODEL_KEY, or --model-url for a "
				 "server that takes none",
				 setting_name(tier->name));
	return price_read(settings, tier->price, &price, err);
}

int model_check_settings(const struct settings *settings, struct error *err)
{
	if (!model_configured(settings))
		return error_set(err, EXIT_INVALID,
				 "no model is set; give --model-command COMMAND or --model NAME");
	JSON_EACH (name, settings_get(settings, SETTING_MODEL_ENV)) {
		if (text_starts(name->valuestring, "AITE_"))
			return error_set(err, EXIT_INVALID,
					 "--model-env: %s is never passed to a model command",
					 name->valuestring);
	}
	if (check_tier(settings, tier_serving(settings, MODEL_CHEAP), err) < 0)
		return -1;
	return check_tier(settings, tier_serving(settings, MODEL_STRONG), err);
}

/* A page may show a secret that no script has named, such as a token that CI holds. */
static void hide_likely_secrets(struct mask *mask)
{
	static const char *const endings[] = {"PASSWORD", "PASSWD", "SECRET", "TOKEN", "_KEY"};

	for (char **entry = environ; *entry; entry++) {
		AUTO_FREE char *name = xstrndup(*entry, strcspn(*entry, "="));
		const char *value = getenv(name);

		for (size_t i = 0; value && i < COUNT_OF(endings); i++) {
			if (text_ends(name, endings[i]) && strlen(value) >= SHORTEST_GUESSED_SECRET)
				mask_add(mask, value);
		}
	}
}

void model_run_hide_named(struct model_run *run, const char *text)
{
	AUTO_JSON cJSON *names = secret_names_in(text);

	secret_hide_named(&run->mask, names);
}

int model_run_start(struct model_run *run, const struct settings *settings, const char *purpose,
		    struct error *err)
{
	const char *id = model_setting(settings, SETTING_MODEL_RUN);
	const char *path = model_setting(settings, SETTING_BRIEFING);
	AUTO_BUF struct buf briefing = {0};

	*run = (struct model_run){.settings = settings, .purpose = purpose};
	run->id = id ? xstrdup(id) : text_random(12);
	hide_likely_secrets(&run->mask);
	if (model_api_key(settings))
		mask_add(&run->mask, model_api_key(settings));
	if (path && (file_read(path, BRIEFING_MAX_BYTES, &briefing, err) < 0 ||
		     encoding_to_utf8(&briefing, err) < 0))
		return error_prefix(err, "--briefing");
	run->briefing = buf_detach(&briefing);
	model_run_hide_named(run, run->briefing);
	return 0;
}

static int64_t tokens_in(const char *text)
{
	return (int64_t)(strlen(text) + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN;
}

static struct usage estimate(const struct model_call *call, int64_t output_tokens,
			     const struct price *price)
{
	struct usage usage = {
		.calls = 1,
		.input_tokens = tokens_in(call->prompt) + (call->image ? IMAGE_TOKENS : 0),
		.output_tokens = output_tokens,
		.unpriced = !price->known,
		.estimated = true,
	};

	usage.cost = price_of(price, &usage);
	return usage;
}

static int record_call(struct model_run *run, const struct model_call *call, const char *answer,
		       const struct price *price, struct error *err)
{
	struct usage usage = call->usage;
	AUTO_JSON cJSON *about = json_build("{run:%s, purpose:%s, model:%s}", run->id, run->purpose,
					    call->command ? call->command : call->name);

	if (call->delivered && usage_tokens(&usage) == 0)
		usage = estimate(call, answer ? tokens_in(answer) : 0, price);
	usage.cost = call->has_cost ? call->usage.cost : price_of(price, &usage);
	for (int i = 0; i < call->lost_tries; i++) {
		struct usage lost = estimate(call, 0, price);

		usage_add(&usage, &lost);
	}
	usage.calls = 1;
	usage.unpriced = !call->has_cost && !price->known;
	usage_add(&run->usage, &usage);
	mask_json(&run->mask, about);
	return ledger_append(run->settings, about, &usage, err);
}

static char *call_model(const struct model_run *run, struct model_call *call, struct error *err)
{
	char *answer = call->command ? model_call_command(call, err) : model_call_api(call, err);

	if (!answer) {
		AUTO_FREE char *masked = mask_text(&run->mask, err->text);

		error_set(err, err->exit, "%s", masked);
	}
	return answer;
}

struct asking {
	struct model_run *run;
	const struct tier_options *tier;
	struct price price;
};

static struct model_call new_call(const struct asking *asking, const char *prompt,
				  const char *image, int64_t reply_tokens)
{
	const struct settings *settings = asking->run->settings;

	return (struct model_call){
		.settings = settings,
		.command = model_setting(settings, asking->tier->command),
		.name = model_setting(settings, asking->tier->name),
		.prompt = prompt,
		.image = image,
		.reply_tokens = reply_tokens,
		.deadline = clock_ms() + settings_number(settings, SETTING_MODEL_TIMEOUT),
	};
}

/* Returns -1 if a cap forbids the call, or the ledger cannot take it. *answer may be NULL anyway.
 */
static int call_on_account(struct asking *asking, struct model_call *call, char **answer,
			   struct error *err)
{
	struct model_run *run = asking->run;
	struct usage worst = estimate(call, call->reply_tokens, &asking->price);

	if (budget_check(run->settings, run->id, &worst, err) < 0)
		return -1;
	*answer = call_model(run, call, err);
	if (!call->delivered && !call->lost_tries)
		return 0;
	return record_call(run, call, *answer, &asking->price, err);
}

static int64_t count_tokens(void *asking, const char *prompt, const char *image, struct error *err)
{
	struct model_call call = new_call(asking, prompt, image, 1);
	AUTO_FREE char *answer = NULL;

	if (call_on_account(asking, &call, &answer, err) < 0)
		return -1;
	/* A server that refuses the longer prompt is not one that cuts it. */
	return call.delivered || call.refused ? call.prompt_tokens : -1;
}

char *model_ask(struct model_run *run, const struct model_question *question, struct error *err)
{
	const struct settings *settings = run->settings;
	struct asking asking = {.run = run, .tier = tier_serving(settings, question->tier)};
	AUTO_FREE char *prompt = prompt_mask(&run->mask, question->prompt);
	struct model_call call = new_call(&asking, prompt, question->image,
					  settings_number(settings, SETTING_REPLY_TOKENS));
	struct intake_probe probe = {count_tokens, &asking};
	AUTO_FREE char *answer = NULL;

	if (model_check_settings(settings, err) < 0 ||
	    price_read(settings, asking.tier->price, &asking.price, err) < 0 ||
	    call_on_account(&asking, &call, &answer, err) < 0 || !answer ||
	    intake_check(&call, &probe, err) < 0)
		return NULL;
	return xstrdup(answer);
}

void model_run_end(struct model_run *run)
{
	struct error unreadable;
	AUTO_JSON cJSON *ledger = run->usage.calls ? ledger_read(run->settings, &unreadable) : NULL;
	AUTO_FREE char *warning =
		ledger ? ledger_dear_warning(ledger, run->id, run->purpose) : NULL;

	if (warning)
		program_say("warning", "%s", warning);
	mask_release(&run->mask);
	free(run->id);
	free(run->briefing);
	*run = (struct model_run){0};
}
