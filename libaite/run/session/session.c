#include "run/session/session.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/platform.h"
#include "run/session/profile.h"

enum {
	NAME_MAX_BYTES = 100,
	STORED_MAX_BYTES = 32 * 1024 * 1024,
	LOCK_POLL_US = 20 * 1000,
};

static char *store_folder(struct error *err)
{
	const char *data = getenv("XDG_DATA_HOME");
	const char *home = getenv("HOME");

	if (data && data[0] == '/')
		return path_join(data, "aite/sessions");
	if (home && home[0] == '/')
		return path_join(home, ".local/share/aite/sessions");
	error_set(err, EXIT_INVALID, "sessions need HOME or XDG_DATA_HOME to be set");
	return NULL;
}

/* A name is a folder's name, and a word in the renewal command that needs no quoting. */
static bool is_name(const char *name)
{
	AUTO_FREE char *printable = text_printable(name);

	if (!*name || strchr(".-", *name) || strlen(name) > NAME_MAX_BYTES)
		return false;
	for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
		bool letter = (*c | 0x20) >= 'a' && (*c | 0x20) <= 'z';

		if (*c < 0x80 && !letter && !strchr("0123456789._-@+", *c))
			return false;
	}
	return text_equals(printable, name);
}

/* Restoring a CI cache may have loosened the mode, so it is set every time. */
static int make_private(const char *folder, struct error *err)
{
	if (folder_make(folder, 0700, err) < 0)
		return -1;
	if (chmod(folder, 0700) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot make '%s' private", folder);
	return 0;
}

/* The lock lies beside the session's folder, so that it outlives a removal. */
static int take_lock(struct session *session, const char *store, int64_t deadline,
		     struct error *err)
{
	AUTO_FREE char *path = xformat("%s/.%s.lock", store, session->name);

	session->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
	if (session->lock < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot open '%s'", path);
	while (flock(session->lock, LOCK_EX | LOCK_NB) < 0) {
		bool busy = errno == EWOULDBLOCK || errno == EINTR;

		if (busy && clock_left(deadline) > 0 && !interrupt_pending()) {
			usleep(LOCK_POLL_US);
			continue;
		}
		if (busy)
			error_set(err, EXIT_FAILED, "session '%s' is in use by another run",
				  session->name);
		else
			error_system(err, EXIT_OUTSIDE, "cannot lock '%s'", path);
		close_indirect(&session->lock);
		return -1;
	}
	session->locked = true;
	return 0;
}

static int take(struct session *session, const char *name, int64_t deadline, struct error *err)
{
	*session = (struct session){0};
	if (!is_name(name))
		return error_set(err, EXIT_INVALID,
				 "'%s' cannot name a session: use letters, digits and . _ - @ +",
				 name);
	AUTO_FREE char *store = store_folder(err);
	if (!store || make_private(store, err) < 0)
		return -1;
	session->name = xstrdup(name);
	session->folder = path_join(store, name);
	session->profile = path_join(session->folder, "profile");
	if (take_lock(session, store, deadline, err) < 0)
		return -1;
	if (profile_claim(session->profile, err) < 0)
		return error_prefix(err, "session '%s'", name);
	return 0;
}

static char *stored_path(const char *folder)
{
	return path_join(folder, "session.json");
}

static bool was_saved(const char *folder)
{
	AUTO_FREE char *path = stored_path(folder);

	return file_exists(path);
}

static cJSON *read_stored(const char *folder, struct error *err)
{
	AUTO_FREE char *path = stored_path(folder);
	AUTO_JSON cJSON *stored = file_read_json(path, STORED_MAX_BYTES, err);
	int version = json_int(stored, "version", 0);
	const char *name = path_name(folder);

	if (version == SESSION_VERSION)
		return json_steal(&stored);
	if (version > SESSION_VERSION)
		error_set(err, EXIT_FAILED,
			  "session '%s' was saved by a newer aite (format %d; this one reads %d)",
			  name, version, SESSION_VERSION);
	else
		error_set(err, EXIT_FAILED,
			  "session '%s' cannot be read from '%s'; start again with: "
			  "aite session remove %s, then: aite session new %s --url URL",
			  name, path, name, name);
	return NULL;
}

static int prepare(struct session *session, struct error *err)
{
	bool saved = was_saved(session->folder);

	session->stored = saved ? read_stored(session->folder, err) : cJSON_CreateObject();
	if (!session->stored || make_private(session->folder, err) < 0)
		return -1;
	return make_private(session->profile, err);
}

int session_open(struct session *session, const char *name, int64_t deadline, struct error *err)
{
	if (take(session, name, deadline, err) < 0)
		return -1;
	if (!was_saved(session->folder))
		return error_set(err, EXIT_FAILED,
				 "there is no session '%s'; sign in with: aite session new %s "
				 "--url URL",
				 name, name);
	return prepare(session, err);
}

int session_open_to_sign_in(struct session *session, const char *name, int64_t deadline,
			    struct error *err)
{
	return take(session, name, deadline, err) < 0 ? -1 : prepare(session, err);
}

static int move_to_draft(struct session *session, struct error *err)
{
	free(session->profile);
	session->profile = path_join(session->folder, "draft");
	if (profile_claim(session->profile, err) < 0)
		return error_prefix(err, "session '%s'", session->name);
	folder_remove(session->profile);
	return 0;
}

int session_start_afresh(struct session *session, struct error *err)
{
	if (move_to_draft(session, err) < 0)
		return -1;
	session->draft = true;
	json_set(session->stored, "cookies", NULL);
	json_set(session->stored, "renewed", NULL);
	return make_private(session->profile, err);
}

int session_use_copy(struct session *session, struct error *err)
{
	AUTO_FREE char *original = xstrdup(session->profile);

	if (move_to_draft(session, err) < 0)
		return -1;
	session->is_copy = true;
	return profile_copy(original, session->profile, err);
}

static void put_draft_away(const struct session *session)
{
	AUTO_FREE char *kept = path_join(session->folder, "profile");

	/* Not every file system can exchange two folders. */
	if (session->draft_saved && platform_exchange(session->profile, kept) < 0 &&
	    folder_remove(kept))
		rename(session->profile, kept);
	folder_remove(session->profile);
}

void session_close(struct session *session)
{
	if (session->draft || session->is_copy)
		put_draft_away(session);
	if (session->stored && !was_saved(session->folder))
		folder_remove(session->folder);
	if (session->locked)
		close(session->lock);
	free(session->name);
	free(session->folder);
	free(session->profile);
	cJSON_Delete(session->stored);
	*session = (struct session){0};
}

cJSON *session_cookies(const struct session *session)
{
	cJSON *cookies = cJSON_CreateArray();

	JSON_EACH (saved, json_get(session->stored, "cookies")) {
		double expires = json_number(saved, "expires", -1);
		bool lasting = expires > 0 && !json_bool(saved, "session");

		if (lasting && expires < (double)time(NULL))
			continue;
		cJSON *cookie = json_copy(saved);
		json_set(cookie, "size", NULL);
		json_set(cookie, "session", NULL);
		if (!lasting)
			json_set(cookie, "expires", NULL);
		cJSON_AddItemToArray(cookies, cookie);
	}
	return cookies;
}

const cJSON *session_credentials(const struct session *session)
{
	return json_get(session->stored, "credentials");
}

int session_save(struct session *session, const cJSON *cookies, const cJSON *credentials,
		 struct error *err)
{
	AUTO_FREE char *path = stored_path(session->folder);
	AUTO_FREE char *now = clock_timestamp();

	json_set_number(session->stored, "version", SESSION_VERSION);
	json_set_string(session->stored, "saved", now);
	if (cookies)
		json_set(session->stored, "cookies", json_copy(cookies));
	if (cookies && !session->is_copy)
		json_set(session->stored, "renewed", NULL);
	if (credentials)
		json_set(session->stored, "credentials", json_copy(credentials));
	if (file_write_json(path, session->stored, 0600, err) < 0)
		return -1;
	session->draft_saved = session->draft;
	return 0;
}

int session_expired(const struct session *session, const char *why, struct error *err)
{
	AUTO_FREE char *brief = text_shorten(why, 500);

	return error_set(err, EXIT_FAILED,
			 "session '%s' has expired (%s); renew it with: aite session renew %s",
			 session->name, brief, session->name);
}

static cJSON *summarize(const char *folder)
{
	struct error problem = {0};
	AUTO_JSON cJSON *stored = read_stored(folder, &problem);

	return json_build("{name:%s, folder:%s, url:%s, signed_in:%s, saved:%s, problem:%s}",
			  path_name(folder), folder, json_string(json_get(stored, "check"), "url"),
			  json_string(stored, "signed_in"), json_string(stored, "saved"),
			  stored ? NULL : problem.text);
}

cJSON *session_list(struct error *err)
{
	AUTO_FREE char *store = store_folder(err);
	AUTO_FREE struct dirent **entries = NULL;

	if (!store)
		return NULL;
	int count = scandir(store, &entries, NULL, alphasort);
	if (count < 0 && errno != ENOENT) {
		error_system(err, EXIT_OUTSIDE, "cannot read '%s'", store);
		return NULL;
	}
	cJSON *sessions = cJSON_CreateArray();
	for (int i = 0; i < count; i++) {
		AUTO_FREE char *folder = path_join(store, entries[i]->d_name);

		if (is_name(entries[i]->d_name) && was_saved(folder))
			cJSON_AddItemToArray(sessions, summarize(folder));
		free(entries[i]);
	}
	return sessions;
}

int session_remove(const char *name, int64_t deadline, struct error *err)
{
	struct session session;
	int outcome = take(&session, name, deadline, err);

	if (outcome == 0 && !folder_exists(session.folder))
		outcome = error_set(err, EXIT_INVALID, "there is no session '%s'", name);
	if (outcome == 0 && !folder_remove(session.folder))
		outcome = error_set(err, EXIT_OUTSIDE, "cannot remove '%s'", session.folder);
	session_close(&session);
	return outcome;
}
