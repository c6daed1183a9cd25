/* A model behind the Anthropic API or an OpenAI-compatible one. */
#include "model/call.h"

#include <ctype.h>
#include <sys/param.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/url.h"
#include "core/web/http_client.h"

enum {
	MAX_TRIES = 4,
	FIRST_PAUSE_MS = 500,
	/* As base64 it must fit in a request of 32 MB. */
	IMAGE_MAX_BYTES = 20 * 1024 * 1024,
};

static bool speaks_anthropic(const struct settings *settings)
{
	return !text_equals(settings_text(settings, SETTING_MODEL_API), "openai");
}

const char *model_api_key(const struct settings *settings)
{
	const char *key = getenv("AITE_MODEL_KEY");

	/* A maker's own variable goes only to that maker's own address. */
	if ((!key || !*key) && !settings_text(settings, SETTING_MODEL_URL))
		key = getenv(speaks_anthropic(settings) ? "ANTHROPIC_API_KEY" : "OPENAI_API_KEY");
	return key && *key ? key : NULL;
}

static int64_t sum_of(const cJSON *usage, const char *const *fields, size_t count)
{
	int64_t sum = 0;

	for (size_t i = 0; i < count; i++)
		sum += labs(json_int(usage, fields[i], 0));
	return sum;
}

void model_call_note_usage(struct model_call *call, const cJSON *usage)
{
	static const char *const inputs[] = {"input_tokens", "cache_creation_input_tokens",
					     "cache_read_input_tokens", "prompt_tokens"};
	static const char *const outputs[] = {"output_tokens", "completion_tokens"};

	call->prompt_tokens = sum_of(usage, inputs, COUNT_OF(inputs));
	/* Gemini bills thinking as output, but has it only in the total. */
	call->answer_tokens = MAX(sum_of(usage, outputs, COUNT_OF(outputs)),
				  json_int(usage, "total_tokens", 0) - call->prompt_tokens);
	call->usage.input_tokens += call->prompt_tokens;
	call->usage.output_tokens += call->answer_tokens;
	if (json_number(usage, "cost", -1) >= 0) {
		call->usage.cost += json_number(usage, "cost", 0);
		call->has_cost = true;
	}
}

/* As in /v1, Gemini's /v1beta/openai, or Azure's /openai/deployments/NAME. */
static bool is_versioned(const char *base)
{
	const char *path = url_after_origin(base);

	for (const char *at = path; (at = strstr(at, "/v")); at++) {
		if (isdigit((unsigned char)at[2]))
			return true;
	}
	return strstr(path, "/deployments/") != NULL;
}

/* --model-url may be the host, the base of the routes, or the whole route. */
static char *endpoint(const struct settings *settings)
{
	bool anthropic = speaks_anthropic(settings);
	const char *route = anthropic ? "/messages" : "/chat/completions";
	const char *given = settings_text(settings, SETTING_MODEL_URL);

	if (!given)
		given = anthropic ? "https://api.anthropic.com" : "https://api.openai.com";
	const char *query = given + strcspn(given, "?");
	AUTO_FREE char *base = xstrndup(given, query - given - (query > given && query[-1] == '/'));
	if (text_ends(base, route))
		return xformat("%s%s", base, query);
	/* A gateway's address for Anthropic's API has a version of its own, and wants /v1 too. */
	bool has_version = anthropic ? text_ends(base, "/v1") : is_versioned(base);
	return xformat("%s%s%s%s", base, has_version ? "" : "/v1", route, query);
}

static const char *key_header(const struct settings *settings)
{
	const char *url = settings_text(settings, SETTING_MODEL_URL);

	if (speaks_anthropic(settings))
		return "x-api-key: ";
	return url && strstr(url, "/openai/deployments/") ? "api-key: " : "Authorization: Bearer ";
}

static cJSON *request_headers(const struct settings *settings)
{
	const char *key = model_api_key(settings);
	AUTO_FREE char *credential = key ? xformat("%s%s", key_header(settings), key) : NULL;

	return json_build("[%s, %s]", credential,
			  speaks_anthropic(settings) ? "anthropic-version: 2023-06-01" : NULL);
}

static cJSON *image_part(const struct model_call *call, struct error *err)
{
	AUTO_BUF struct buf png = {0};

	if (file_read(call->image, IMAGE_MAX_BYTES, &png, err) < 0)
		return NULL;
	if (!text_starts(buf_text(&png), "\x89PNG")) {
		error_set(err, EXIT_INVALID, "'%s' is not a PNG file", call->image);
		return NULL;
	}
	AUTO_FREE char *data = base64_encode(png.data, png.length);
	if (speaks_anthropic(call->settings))
		return json_build(
			"{type:'image', source:{type:'base64', media_type:'image/png', data:%s}}",
			data);
	AUTO_FREE char *url = xformat("data:image/png;base64,%s", data);
	return json_build("{type:'image_url', image_url:{url:%s}}", url);
}

/*
 * Anthropic's API caches only up to the end of a marked block, and looks for an earlier entry at
 * the ends of the blocks before it. Each top-level heading starts a block, and the last may change.
 */
static cJSON *cached_blocks(const char *prompt)
{
	cJSON *blocks = cJSON_CreateArray();
	cJSON *lasting = NULL;

	for (const char *end; (end = strstr(prompt, "\n# ")); prompt = end + 1) {
		AUTO_FREE char *text = xstrndup(prompt, end + 1 - prompt);

		if (!text[strspn(text, " \n")])
			continue;
		lasting = json_build("{type:'text', text:%s}", text);
		cJSON_AddItemToArray(blocks, lasting);
	}
	if (lasting)
		json_set(lasting, "cache_control", json_build("{type:'ephemeral'}"));
	cJSON_AddItemToArray(blocks, json_build("{type:'text', text:%s}", prompt));
	return blocks;
}

static cJSON *text_content(const struct model_call *call)
{
	bool has_parts = speaks_anthropic(call->settings) && strstr(call->prompt, "\n# Turn ");

	return has_parts ? cached_blocks(call->prompt) : cJSON_CreateString(call->prompt);
}

/* It sets no temperature, which some models refuse. */
static cJSON *request_body(const struct model_call *call, struct error *err)
{
	const struct settings *settings = call->settings;
	cJSON *image = call->image ? image_part(call, err) : NULL;

	if (call->image && !image)
		return NULL;
	cJSON *content = image ? json_build("[%J, {type:'text', text:%s}]", image, call->prompt)
			       : text_content(call);
	cJSON *body =
		json_build("{model:%s, messages:[{role:'user', content:%J}]}", call->name, content);
	/* OpenAI itself has renamed the limit; the servers that copy its API know the old name. */
	bool renamed = !speaks_anthropic(settings) && !settings_text(settings, SETTING_MODEL_URL);
	json_set_number(body, renamed ? "max_completion_tokens" : "max_tokens",
			(double)call->reply_tokens);
	return body;
}

/* Content is a string, or blocks of which only the text ones are the answer. */
static char *content_text(const cJSON *content)
{
	struct buf text = {0};

	if (cJSON_IsString(content))
		return xstrdup(content->valuestring);
	JSON_EACH (block, content) {
		if (json_is(block, "type", "text"))
			buf_add_text(&text, json_text(block, "text"));
	}
	return buf_detach(&text);
}

static char *answer_text(const struct model_call *call, const cJSON *reply, struct error *err)
{
	const cJSON *choice = json_first(json_get(reply, "choices"));
	const cJSON *message = choice ? json_get(choice, "message") : reply;
	const char *stop =
		choice ? json_text(choice, "finish_reason") : json_text(reply, "stop_reason");
	bool at_limit = text_has_word("max_tokens length", stop);
	/* llama.cpp gives the same reason when its context is full. */
	bool had_room = call->answer_tokens > 0 && call->answer_tokens < call->reply_tokens;

	if ((at_limit && had_room) || text_equals(stop, "model_context_window_exceeded"))
		error_set(
			err, EXIT_OUTSIDE,
			"the model's answer was cut short by its context window; give the model a "
			"larger context, or lower --page-chars");
	else if (at_limit)
		error_set(err, EXIT_OUTSIDE,
			  "the model's answer was cut short; its thinking counts too: raise "
			  "--reply-tokens");
	else if (text_has_word("refusal content_filter", stop) || json_string(message, "refusal"))
		error_set(err, EXIT_OUTSIDE, "the model refused to answer");
	else if (!json_get(message, "content"))
		error_set(err, EXIT_OUTSIDE,
			  "the reply is not a model's answer; check --model-url "
			  "and --model-api");
	else
		return content_text(json_get(message, "content"));
	return NULL;
}

/* OpenRouter can send an error under a 200, for the whole reply or for its one choice. */
static const cJSON *reply_error(const cJSON *reply)
{
	const cJSON *error = json_get(reply, "error");

	if (!error || cJSON_IsNull(error))
		error = json_get(json_first(json_get(reply, "choices")), "error");
	return cJSON_IsNull(error) ? NULL : error;
}

/* Returns the status that the reply amounts to, and describes any but 200 in err. */
static int judge_reply(const struct http_answer *answer, const cJSON *reply, struct error *err)
{
	const cJSON *error = reply_error(reply);
	int status = answer->status;
	const char *said = json_string(error, "message");

	if (status == 200 && !error)
		return status;
	if (status == 200)
		status = json_int(error, "code", 200) == 200 ? 502 : json_int(error, "code", 0);
	AUTO_FREE char *reason = text_collapse(said ? said : buf_text(&answer->body));
	error_set(err, EXIT_OUTSIDE, "the model's API answered %d%s: %s", status,
		  status == 401 ? " (check AITE_MODEL_KEY)" : "", reason);
	return status;
}

static bool worth_retrying(int status)
{
	return status == 408 || status == 409 || status == 429 || status >= 500;
}

/* Returns whether another try may do better. */
static bool note_no_answer(struct model_call *call, const struct http_answer *answer,
			   struct error *err)
{
	call->lost_tries += answer->maybe_delivered;
	error_prefix(err, answer->timed_out ? "the model did not answer in time"
					    : "cannot reach the model");
	return err->exit == EXIT_OUTSIDE && !answer->timed_out && !interrupt_pending();
}

/* The reply, or NULL with *again saying whether another try may do better. */
static cJSON *send_once(struct model_call *call, const struct http_call *request,
			struct http_answer *answer, bool *again, struct error *err)
{
	struct error not_json;

	if (http_send(request, answer, err) < 0) {
		*again = note_no_answer(call, answer, err);
		return NULL;
	}
	AUTO_JSON cJSON *reply =
		json_parse(buf_text(&answer->body), answer->body.length, &not_json);
	int status = judge_reply(answer, reply, err);
	model_call_note_usage(call, json_get(reply, "usage"));
	call->delivered = status == 200 || usage_tokens(&call->usage) > 0;
	call->server_cuts = json_is(reply, "system_fingerprint", "fp_ollama");
	*again = worth_retrying(status);
	call->refused = status != 200 && !*again;
	if (status != 200)
		return NULL;
	return reply ? json_steal(&reply) : cJSON_CreateObject();
}

static cJSON *send_with_retries(struct model_call *call, const struct http_call *request,
				struct error *err)
{
	for (int tries = 1;; tries++) {
		AUTO_ANSWER struct http_answer answer = {0};
		bool again = false;
		cJSON *reply = send_once(call, request, &answer, &again, err);
		int64_t pause = http_retry_after(&answer, (int64_t)FIRST_PAUSE_MS << (tries - 1));

		if (reply || !again || tries == MAX_TRIES || pause >= clock_left(call->deadline) ||
		    !http_pause(pause))
			return reply;
	}
}

char *model_call_api(struct model_call *call, struct error *err)
{
	AUTO_FREE char *url = endpoint(call->settings);
	AUTO_JSON cJSON *headers = request_headers(call->settings);
	AUTO_JSON cJSON *body = request_body(call, err);
	struct http_call request = {
		.method = "POST",
		.url = url,
		.headers = headers,
		.json = body,
		.deadline = call->deadline,
	};
	AUTO_JSON cJSON *reply = body ? send_with_retries(call, &request, err) : NULL;

	/* Only its refusal tells that a server wants the limit's new name. */
	if (!reply && json_get(body, "max_tokens") && strstr(err->text, "max_completion_tokens")) {
		json_set(body, "max_completion_tokens",
			 cJSON_DetachItemFromObject(body, "max_tokens"));
		reply = send_with_retries(call, &request, err);
	}
	return reply ? answer_text(call, reply, err) : NULL;
}
