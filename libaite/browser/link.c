/* Starting, joining and leaving an aite-browser. */
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "browser/broker/kept.h"
#include "browser/call.h"
#include "browser/foresight.h"
#include "browser/operations.h"
#include "browser/tabs.h"
#include "browser/workers.h"
#include "core/base/descriptor.h"
#include "core/base/file.h"
#include "core/base/spawn.h"

enum {
	GREETING_MS = 60000,
	STOP_MS = 15000,
	USUAL_LOAD_MS = 30000,
};

static struct browser *greeted(int fd, pid_t broker, struct error *err)
{
	struct browser *browser = xcalloc(1, sizeof(*browser));
	int64_t deadline = clock_ms() + GREETING_MS;
	enum call_end outcome = ANSWERED;

	channel_open(&browser->channel, fd, fd, '\n');
	browser->can = &chrome_operations;
	browser->broker = broker;
	browser->journal = &browser->own_journal;
	browser->load_timeout = USUAL_LOAD_MS;
	browser->credentials = cJSON_CreateObject();
	/* Agents outlive a client, and must not take its looks for the next one's. */
	browser->last_look = (int)(clock_ms() % 1000000) * 1000;
	while (!browser->route && outcome == ANSWERED)
		outcome = browser_pump(browser, deadline);
	if (json_is(browser->greeting, "browser", firefox_operations.name))
		browser->can = &firefox_operations;
	if (outcome == ANSWERED)
		return browser;
	error_set(err, browser->refusal ? browser->refusal : EXIT_OUTSIDE, "%s",
		  outcome == LATE ? "the browser did not answer within a minute, or is in use"
				  : browser->trouble);
	browser_close(browser);
	return NULL;
}

static pid_t start_broker(const struct settings *settings, const char *name, const char *profile,
			  int client, struct error *err)
{
	AUTO_FREE char *program = path_installed("bin/aite-browser");
	AUTO_FREE char *resolved = settings_export(settings);
	AUTO_FREE char *profile_flag = profile ? xformat("--profile-dir=%s", profile) : NULL;
	const char *argv[6] = {program};
	size_t count = 1;

	if (profile_flag)
		argv[count++] = profile_flag;
	argv[count++] = "--";
	argv[count++] = "serve";
	argv[count] = name;
	return spawn_start(
		&(struct spawn){
			.argv = argv,
			.extra_environment = (const char *[]){resolved, NULL},
			.fds = {-1, -1, -1, client},
			.fd_count = 4,
			.own_session = true,
		},
		err);
}

/* Chrome replays what is already open before it answers. */
static struct browser *following_tabs(struct browser *browser, struct error *err)
{
	if (!browser || browser->can->follow(browser) == ANSWERED)
		return browser;
	error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
	browser_close(browser);
	return NULL;
}

struct browser *browser_start(const struct settings *settings, const char *name,
			      const char *profile, struct error *err)
{
	int ends[2];

	if (fd_socket_pair(ends) < 0) {
		error_system(err, EXIT_OUTSIDE, "cannot make a socket");
		return NULL;
	}
	pid_t broker = start_broker(settings, name, profile, ends[1], err);
	close(ends[1]);
	if (broker < 0) {
		close(ends[0]);
		return NULL;
	}
	return following_tabs(greeted(ends[0], name ? 0 : broker, err), err);
}

struct browser *browser_attach(const char *name, struct error *err)
{
	int fd = kept_connect(name, err);

	return fd < 0 ? NULL : following_tabs(greeted(fd, 0, err), err);
}

void browser_leave_memo(struct browser *browser, cJSON *memo)
{
	AUTO_JSON cJSON *message = json_build("{memo:%j}", memo);
	AUTO_FREE char *text = json_print(message);

	cJSON_Delete(browser->memo);
	browser->memo = memo;
	channel_queue(&browser->channel, LINE_BROKER, text);
	channel_flush(&browser->channel);
}

/* An aite-browser that was killed leaves its Chrome and its folder to us. */
static void await_broker(const struct browser *browser)
{
	if (!spawn_ends_by(browser->broker, clock_ms() + STOP_MS))
		kill(browser->broker, SIGKILL);
	spawn_wait(browser->broker);
	if (!browser->folder || !folder_exists(browser->folder))
		return;
	for (int tries = 0; tries < 100 && kill(-browser->process, SIGKILL) == 0; tries++)
		poll(NULL, 0, 10);
	folder_remove(browser->folder);
}

void browser_close(struct browser *browser)
{
	if (!browser)
		return;
	channel_flush(&browser->channel);
	channel_close(&browser->channel);
	if (browser->broker)
		await_broker(browser);
	journal_release(&browser->own_journal);
	for (struct tab *tab = browser->tabs; tab; tab = tab->next)
		tab->gone = true;
	browser_sweep(browser);
	browser_drop_pending(browser);
	foresight_release(browser);
	if (browser->can->forget)
		browser->can->forget(browser);
	cJSON_Delete(browser->greeting);
	cJSON_Delete(browser->memo);
	cJSON_Delete(browser->credentials);
	workers_release(browser);
	cJSON_Delete(browser->standing);
	cJSON_Delete(browser->timekeeping);
	cJSON_Delete(browser->delayed);
	cJSON_Delete(browser->challenged);
	cJSON_Delete(browser->script_texts);
	free(browser->route);
	free(browser->folder);
	free(browser->no_extension);
	free(browser->trouble);
	free(browser->unsupported);
	free(browser);
}
