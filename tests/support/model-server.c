/*
 * A stand-in for a model's API: model-server FOLDER. The Nth request is appended to
 * FOLDER/requests.ndjson and answered as FOLDER/N.json says: {status?, headers?, delay?, body},
 * or {drop: true} for an answer that breaks off.
 */
#include <fcntl.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/stream/record.h"
#include "core/web/http_server.h"

enum {
	REPLY_MAX_BYTES = 1024 * 1024
};

struct stand_in {
	const char *folder;
	int requests;
};

static void note_request(const struct stand_in *stand_in, const struct http_request *request)
{
	struct error ignored;
	AUTO_FREE char *path = path_join(stand_in->folder, "requests.ndjson");
	AUTO_CLOSE int log = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
	AUTO_JSON cJSON *note =
		json_build("{method:%s, path:%s, headers:%j, body:%J}", request->method,
			   request->path, request->headers,
			   json_parse(buf_text(&request->body), request->body.length, &ignored));

	record_write(log, note, &ignored);
}

static enum http_flow break_off(struct http_request *request, void *state, struct buf *out)
{
	(void)request;
	(void)state;
	(void)out;
	return HTTP_CUT;
}

static void handle(struct http_request *request, void *arg)
{
	struct stand_in *stand_in = arg;
	struct error err;
	AUTO_FREE char *path = xformat("%s/%d.json", stand_in->folder, ++stand_in->requests);
	AUTO_JSON cJSON *reply = file_read_json(path, REPLY_MAX_BYTES, &err);

	note_request(stand_in, request);
	if (!reply) {
		http_reply_text(request, 400, err.text);
		return;
	}
	if (json_bool(reply, "drop")) {
		http_reply_stream(request, 200, "application/json",
				  (struct http_stream){.next = break_off});
		return;
	}
	JSON_EACH (header, json_get(reply, "headers"))
		http_add_header(request, header->string, header->valuestring);
	http_linger(request, json_int(reply, "delay", 0));
	http_reply_json(request, json_int(reply, "status", 200), json_get(reply, "body"));
}

int main(int argc, char **argv)
{
	struct stand_in stand_in = {.folder = argc > 1 ? argv[1] : "."};
	struct error err;
	struct http_server *server = http_server_open(0, handle, &stand_in, &err);

	if (!server) {
		fprintf(stderr, "model-server: %s\n", err.text);
		return EXIT_OUTSIDE;
	}
	printf("http://127.0.0.1:%d/\n", http_server_port(server));
	fflush(stdout);
	interrupt_catch();
	interrupt_await();
	http_server_close(server);
	return 0;
}
