/*
 * One HTTP or HTTPS call, through libcurl. It never follows a redirect, so a token goes only where
 * it was addressed; it ends at the deadline or on an interrupt; loopback bypasses the
 * environment's proxy.
 */
#pragma once

#include "core/base/base.h"

struct http_call {
	const char *method; /* NULL is GET */
	const char *url;
	const cJSON *headers; /* an array of "Name: value"; a line end in one is an error */
	const char *basic;    /* "user:password" */
	/* At most one of these three. */
	const cJSON *json;
	const struct buf *body;
	const cJSON *parts; /* multipart: [{name, value}] or [{name, file, type?}] */
	/* Lines of a Netscape cookie file. With NULL, cookies are neither sent nor kept. */
	const cJSON *cookie_jar;
	const char *proxy; /* for loopback too */
	const char *trust; /* a PEM file of further certificates */
	bool insecure;
	bool keep_encoding; /* for a proxy: neither ask for compression nor undo it */
	int64_t deadline;   /* 0 is 30 seconds from now */
};

struct http_answer {
	int status;
	cJSON *headers; /* lower-case names; a repeated one appears each time */
	struct buf body;
	cJSON *cookie_jar; /* as it stands afterwards */
	/* After a failure: whether the server may have acted all the same. */
	bool maybe_delivered;
	bool timed_out;
};

#define AUTO_ANSWER __attribute__((cleanup(http_answer_release)))

/*
 * Any status is an answer. Fails with EXIT_INVALID on a malformed call, and with EXIT_OUTSIDE when
 * no whole answer came. Release the answer either way.
 */
int http_send(const struct http_call *call, struct http_answer *answer, struct error *err);
void http_answer_release(struct http_answer *answer);

/* The wait that Retry-After asks for, in milliseconds, or `fallback`. */
int64_t http_retry_after(const struct http_answer *answer, int64_t fallback);
/* Waits between tries. False when an interrupt cut the wait short. */
bool http_pause(int64_t ms);
/* "scheme://host:port" in lower case, or NULL when url is not an HTTP or HTTPS address. */
char *http_origin(const char *url);
