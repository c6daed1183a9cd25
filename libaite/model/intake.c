#include "model/intake.h"

#include <ctype.h>

/* These only choose when a probe is worth its cost. The probe decides. */
enum {
	CONTEXT_UNIT = 512, /* contexts and their halves are multiples of it */
	KEPT_TOKENS = 8,    /* that a server adds to such a size, or holds back */
	LOOSE_BYTES_PER_TOKEN = 6,
	TEMPLATE_TOKENS = 64,
};

enum {
	/* The smallest encoders spend 64 on a picture, and a mark in its place takes under 10. */
	FEWEST_PICTURE_TOKENS = 32
};

static int64_t words_in(const char *text)
{
	int64_t count = 0;

	for (; *text; text++)
		count += !isspace((unsigned char)*text) &&
			 (!text[1] || isspace((unsigned char)text[1]));
	return count;
}

static bool may_be_cut(const struct model_call *call)
{
	int64_t tokens = call->prompt_tokens;

	if (tokens < CONTEXT_UNIT - KEPT_TOKENS)
		return false;
	return call->server_cuts ||
	       (tokens + KEPT_TOKENS) % CONTEXT_UNIT <= KEPT_TOKENS + KEPT_TOKENS ||
	       tokens * LOOSE_BYTES_PER_TOKEN < (int64_t)strlen(call->prompt);
}

/* Text alone takes between a token a word and a token a byte. */
static bool may_lack_picture(const struct model_call *call)
{
	return call->image && call->prompt_tokens >= words_in(call->prompt) &&
	       call->prompt_tokens <= (int64_t)strlen(call->prompt) + TEMPLATE_TOKENS;
}

/* A gateway may report one number for every prompt, which then says nothing. Returns -1, 0 or 1. */
static int really_counts(const struct model_call *call, const struct intake_probe *probe,
			 struct error *err)
{
	int64_t tokens = probe->count(probe->arg, "Hi", NULL, err);

	return tokens < 0 ? -1 : tokens < call->prompt_tokens;
}

static int check_prompt(const struct model_call *call, const struct intake_probe *probe,
			struct error *err)
{
	AUTO_FREE char *longer = xformat("%s\nOne, two, three, four.\n", call->prompt);
	int64_t tokens = probe->count(probe->arg, longer, call->image, err);

	if (tokens != call->prompt_tokens)
		return tokens < 0 ? -1 : 0;
	int counts = really_counts(call, probe, err);
	if (counts <= 0)
		return counts;
	return error_set(
		err, EXIT_OUTSIDE,
		"the server cut a prompt of %zu bytes to %lld tokens, so the model did not "
		"read all of it: give the model a larger context (for Ollama, "
		"OLLAMA_CONTEXT_LENGTH), or lower --page-chars",
		strlen(call->prompt), (long long)tokens);
}

static int check_picture(const struct model_call *call, const struct intake_probe *probe,
			 struct error *err)
{
	int64_t tokens = probe->count(probe->arg, call->prompt, NULL, err);

	if (tokens <= 0 || call->prompt_tokens - tokens >= FEWEST_PICTURE_TOKENS)
		return tokens < 0 ? -1 : 0;
	int counts = really_counts(call, probe, err);
	if (counts <= 0)
		return counts;
	return error_set(err, EXIT_OUTSIDE,
			 "the server dropped the picture, so the model did not see it: choose a "
			 "model that reads pictures");
}

int intake_check(const struct model_call *call, const struct intake_probe *probe, struct error *err)
{
	/* The makers' own APIs refuse what they cannot take. */
	if (call->command || !settings_text(call->settings, SETTING_MODEL_URL))
		return 0;
	if (may_be_cut(call) && check_prompt(call, probe, err) < 0)
		return -1;
	return may_lack_picture(call) ? check_picture(call, probe, err) : 0;
}
