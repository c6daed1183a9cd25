/* Serves a build that is broken on purpose, to show that a script can fail. */
#include "audit/mutate/mutation.h"
#include "audit/mutate/relay.h"
#include "core/settings/program.h"
#include "core/settings/serving.h"

static int prove_and_serve(struct mutation *mutation, struct http_server **proxy,
			   const struct settings *settings, struct error *err)
{
	struct mutation_check check = {settings_get(settings, SETTING_CHECK),
				       settings_get(settings, SETTING_CHECK_HEADER)};
	int port = (int)settings_number(settings, SETTING_PORT);
	AUTO_BUF struct buf original = {0};
	AUTO_BUF struct buf relayed = {0};

	if (mutation_fetch(mutation, &check, mutation->origin, &original, err) < 0 ||
	    mutation_expect_present(mutation, &original, err) < 0 ||
	    !(*proxy = http_server_open(port, relay_request, mutation, err)))
		return -1;
	AUTO_FREE char *origin = mutation_proxy_origin(mutation, http_server_port(*proxy));
	if (mutation_fetch(mutation, &check, origin, &relayed, err) < 0 ||
	    mutation_expect_changed(mutation, &original, &relayed, err) < 0)
		return -1;
	JSON_EACH (swap, mutation->replacements)
		program_say("aite-mutate", "%s: '%s' now reads '%s'", json_text(swap, "name"),
			    json_text(swap, "from"), json_text(swap, "to"));
	AUTO_FREE char *url = xformat("%s%s", origin, mutation->path);
	return serving_hold(url, settings, err);
}

static int run(const struct settings *settings, struct error *err)
{
	const char *upstream = settings_text(settings, SETTING_UPSTREAM);
	struct http_server *proxy = NULL;
	struct mutation mutation;
	int code = mutation_parse(&mutation,
				  upstream ? upstream : settings_text(settings, SETTING_BASE_URL),
				  settings_get(settings, SETTING_REPLACE), err);

	if (code == 0)
		code = prove_and_serve(&mutation, &proxy, settings, err);
	http_server_close(proxy);
	mutation_release(&mutation);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-mutate",
		.operands = "[-- COMMAND...]",
		.summary = "Serve an app with a string changed, to show that a script can fail.",
		.details = "Starts a proxy on 127.0.0.1, proves the change on the --check page, "
			   "prints\n"
			   "the address and serves until it is stopped. With a COMMAND, runs that "
			   "with\n"
			   "AITE_BASE_URL set to the address, and exits as it does.",
		.run = run,
	};

	return program_main(&program, argc, argv);
}
