#include "core/web/http_client.h"

#include <ctype.h>
#include <curl/curl.h>
#include <poll.h>
#include <time.h>

#include "core/base/interrupt.h"
#include "core/base/url.h"
#include "core/web/http_headers.h"

enum {
	DEFAULT_TIMEOUT_MS = 30000,
	MAX_ANSWER_MIB = 64,
};

struct transfer {
	CURL *curl;
	struct curl_slist *headers;
	curl_mime *parts;
	char *json;
	char problem[CURL_ERROR_SIZE];
};

static size_t on_body(char *bytes, size_t size, size_t count, void *arg)
{
	struct buf *body = arg;

	if (body->length + size * count > (size_t)MAX_ANSWER_MIB << 20)
		return 0;
	buf_add(body, bytes, size * count);
	return size * count;
}

static size_t on_header(char *line, size_t size, size_t count, void *arg)
{
	struct http_answer *answer = arg;

	/* Each status line starts afresh: "100 Continue" and a proxy's answer come first. */
	if (!http_headers_add_line(answer->headers, line, size * count) && size * count > 5 &&
	    memcmp(line, "HTTP/", 5) == 0) {
		cJSON_Delete(answer->headers);
		answer->headers = cJSON_CreateObject();
	}
	return size * count;
}

static bool has_header(const cJSON *headers, const char *name_and_colon)
{
	JSON_EACH (header, headers) {
		if (strncasecmp(header->valuestring, name_and_colon, strlen(name_and_colon)) == 0)
			return true;
	}
	return false;
}

/* The value may be a token, so no message quotes it. */
static int add_header(struct transfer *transfer, const char *line, struct error *err)
{
	int name_length = (int)strcspn(line, ":");

	if (!line[name_length] || !http_is_token(line, name_length))
		return error_set(err, EXIT_INVALID, "a header must read 'Name: value'");
	const char *value = line + name_length + 1;
	if (strpbrk(value, "\r\n"))
		return error_set(err, EXIT_INVALID, "the header '%.*s' holds a line break",
				 name_length, line);
	/* To libcurl, "Name:" removes a header and "Name;" sends an empty one. */
	AUTO_FREE char *spelt =
		value[strspn(value, " \t")] ? xstrdup(line) : xformat("%.*s;", name_length, line);
	transfer->headers = curl_slist_append(transfer->headers, spelt);
	return 0;
}

static int set_headers(struct transfer *transfer, const struct http_call *call, struct error *err)
{
	JSON_EACH (header, call->headers) {
		if (add_header(transfer, cJSON_IsString(header) ? header->valuestring : "", err) <
		    0)
			return -1;
	}
	if (!call->parts && !has_header(call->headers, "Content-Type:"))
		transfer->headers = curl_slist_append(transfer->headers,
						      call->json ? "Content-Type: application/json"
								 : "Content-Type:");
	transfer->headers = curl_slist_append(transfer->headers, "Expect:");
	curl_easy_setopt(transfer->curl, CURLOPT_HTTPHEADER, transfer->headers);
	return 0;
}

static int set_parts(struct transfer *transfer, const cJSON *parts, struct error *err)
{
	transfer->parts = curl_mime_init(transfer->curl);
	JSON_EACH (field, parts) {
		curl_mimepart *part = curl_mime_addpart(transfer->parts);
		const char *file = json_string(field, "file");

		curl_mime_name(part, json_text(field, "name"));
		if (!file)
			curl_mime_data(part, json_text(field, "value"), CURL_ZERO_TERMINATED);
		else if (curl_mime_filedata(part, file) != CURLE_OK)
			return error_system(err, EXIT_INVALID, "cannot read '%s'", file);
		curl_mime_type(part, json_string(field, "type"));
	}
	curl_easy_setopt(transfer->curl, CURLOPT_MIMEPOST, transfer->parts);
	return 0;
}

static void set_bytes(CURL *curl, const char *bytes, size_t length)
{
	curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)length);
	curl_easy_setopt(curl, CURLOPT_POSTFIELDS, bytes);
}

static int set_content(struct transfer *transfer, const struct http_call *call, struct error *err)
{
	const char *method = call->method ? call->method : "GET";

	if (!http_is_token(method, strlen(method)))
		return error_set(err, EXIT_INVALID, "'%s' is not an HTTP method", method);
	curl_easy_setopt(transfer->curl, CURLOPT_CUSTOMREQUEST, method);
	if (text_equals(method, "HEAD")) {
		curl_easy_setopt(transfer->curl, CURLOPT_NOBODY, 1L);
	} else if (call->parts) {
		return set_parts(transfer, call->parts, err);
	} else if (call->json) {
		transfer->json = json_print(call->json);
		set_bytes(transfer->curl, transfer->json, strlen(transfer->json));
	} else if (call->body && call->body->length) {
		set_bytes(transfer->curl, call->body->data, call->body->length);
	} else if (text_has_word("POST PUT PATCH", method)) {
		set_bytes(transfer->curl, "", 0);
	}
	return 0;
}

static void set_options(struct transfer *transfer, const struct http_call *call,
			struct http_answer *answer)
{
	CURL *curl = transfer->curl;
	long timeout = call->deadline ? clock_left(call->deadline) : DEFAULT_TIMEOUT_MS;

	curl_easy_setopt(curl, CURLOPT_URL, call->url);
	curl_easy_setopt(curl, CURLOPT_USERAGENT, "aite/" AITE_VERSION);
	curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
	curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, timeout > 0 ? timeout : 1L); /* 0 is for ever */
	curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer->problem);
	curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
	curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer->body);
	curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
	curl_easy_setopt(curl, CURLOPT_HEADERDATA, answer);
	if (!call->keep_encoding)
		curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
	if (call->cookie_jar)
		curl_easy_setopt(curl, CURLOPT_COOKIEFILE, "");
	JSON_EACH (line, call->cookie_jar)
		curl_easy_setopt(curl, CURLOPT_COOKIELIST, line->valuestring);
	if (call->basic) {
		/* Not CURLOPT_USERPWD, which would decode "%41" in a password. */
		AUTO_FREE char *user = xstrndup(call->basic, strcspn(call->basic, ":"));
		const char *rest = call->basic + strlen(user);

		curl_easy_setopt(curl, CURLOPT_USERNAME, user);
		curl_easy_setopt(curl, CURLOPT_PASSWORD, *rest ? rest + 1 : "");
	}
}

static void set_route(CURL *curl, const struct http_call *call, const char *origin)
{
	const char *trust = call->trust ? call->trust : getenv("SSL_CERT_FILE");

	if (trust)
		curl_easy_setopt(curl, CURLOPT_CAINFO, trust);
	if (call->insecure) {
		curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
		curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
	}
	if (call->proxy) {
		curl_easy_setopt(curl, CURLOPT_PROXY, call->proxy);
		curl_easy_setopt(curl, CURLOPT_NOPROXY, "");
	} else if (url_host_is_loopback(strstr(origin, "://") + 3)) {
		curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
	}
}

static CURLcode perform(CURL *curl)
{
	struct curl_waitfd interrupt = {.fd = interrupt_fd(), .events = CURL_WAIT_POLLIN};
	CURLM *loop = curl_multi_init();
	int running = 1;
	int queued;

	curl_multi_add_handle(loop, curl);
	while (!interrupt_pending() && curl_multi_perform(loop, &running) == CURLM_OK && running)
		curl_multi_poll(loop, &interrupt, interrupt.fd >= 0, 1000, NULL);
	const CURLMsg *done = curl_multi_info_read(loop, &queued);
	CURLcode code = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
	curl_multi_remove_handle(loop, curl);
	curl_multi_cleanup(loop);
	return code;
}

static cJSON *read_cookie_jar(CURL *curl)
{
	cJSON *jar = cJSON_CreateArray();
	struct curl_slist *lines = NULL;

	curl_easy_getinfo(curl, CURLINFO_COOKIELIST, &lines);
	for (const struct curl_slist *line = lines; line; line = line->next)
		cJSON_AddItemToArray(jar, cJSON_CreateString(line->data));
	curl_slist_free_all(lines);
	return jar;
}

static int exchange(struct transfer *transfer, const char *origin, struct http_answer *answer,
		    struct error *err)
{
	long status = 0;
	long sent = 0;

	CURLcode code = perform(transfer->curl);
	curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
	curl_easy_getinfo(transfer->curl, CURLINFO_REQUEST_SIZE, &sent);
	answer->maybe_delivered = sent > 0;
	answer->timed_out = code == CURLE_OPERATION_TIMEDOUT;
	if (code == CURLE_ABORTED_BY_CALLBACK)
		return error_set(err, EXIT_OUTSIDE, "interrupted");
	if (code == CURLE_WRITE_ERROR)
		return error_set(err, EXIT_OUTSIDE,
				 "the answer from %s is over the limit of %d MiB", origin,
				 MAX_ANSWER_MIB);
	if (code != CURLE_OK)
		return error_set(err, EXIT_OUTSIDE, "no answer from %s: %s", origin,
				 *transfer->problem ? transfer->problem : curl_easy_strerror(code));
	answer->status = (int)status;
	answer->cookie_jar = read_cookie_jar(transfer->curl);
	return 0;
}

int http_send(const struct http_call *call, struct http_answer *answer, struct error *err)
{
	AUTO_FREE char *origin = http_origin(call->url);
	int outcome = -1;

	*answer = (struct http_answer){.headers = cJSON_CreateObject()};
	if (!origin)
		return error_set(err, EXIT_INVALID, "'%s' is not an HTTP or HTTPS address",
				 call->url);
	/* The first handle sets up libcurl and TLS: a run that calls nobody never pays for it. */
	struct transfer transfer = {.curl = curl_easy_init()};
	if (!transfer.curl)
		return error_set(err, EXIT_OUTSIDE, "cannot start libcurl");
	set_options(&transfer, call, answer);
	set_route(transfer.curl, call, origin);
	if (set_headers(&transfer, call, err) == 0 && set_content(&transfer, call, err) == 0)
		outcome = exchange(&transfer, origin, answer, err);
	curl_easy_cleanup(transfer.curl);
	curl_slist_free_all(transfer.headers);
	curl_mime_free(transfer.parts);
	free(transfer.json);
	return outcome;
}

void http_answer_release(struct http_answer *answer)
{
	cJSON_Delete(answer->headers);
	cJSON_Delete(answer->cookie_jar);
	buf_release(&answer->body);
	*answer = (struct http_answer){0};
}

int64_t http_retry_after(const struct http_answer *answer, int64_t fallback)
{
	const char *asked = json_text(answer->headers, "retry-after");

	if (isdigit((unsigned char)*asked) && strlen(asked) < 10)
		return (int64_t)(strtod(asked, NULL) * 1000);
	time_t when = curl_getdate(asked, NULL);
	if (when < 0)
		return fallback;
	return when > time(NULL) ? (when - time(NULL)) * 1000 : 0;
}

bool http_pause(int64_t ms)
{
	struct pollfd interrupt = {.fd = interrupt_fd(), .events = POLLIN};
	int64_t until = clock_ms() + ms;

	while (!interrupt_pending() && clock_left(until) > 0)
		poll(&interrupt, 1, clock_left(until));
	return !interrupt_pending();
}

char *http_origin(const char *url)
{
	CURLU *parsed = curl_url();
	char *scheme = NULL;
	char *host = NULL;
	char *port = NULL;
	AUTO_FREE char *origin = NULL;

	if (!curl_url_set(parsed, CURLUPART_URL, url, 0) &&
	    !curl_url_get(parsed, CURLUPART_SCHEME, &scheme, 0) &&
	    text_has_word("http https", scheme) &&
	    !curl_url_get(parsed, CURLUPART_HOST, &host, 0) &&
	    !curl_url_get(parsed, CURLUPART_PORT, &port, CURLU_DEFAULT_PORT))
		origin = xformat("%s://%s:%s", scheme, host, port);
	curl_free(scheme);
	curl_free(host);
	curl_free(port);
	curl_url_cleanup(parsed);
	return origin ? text_fold(origin) : NULL;
}
