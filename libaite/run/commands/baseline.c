#include "run/commands/baseline.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>

#include "browser/engine.h"
#include "core/base/file.h"
#include "core/base/hash.h"

enum {
	OWNER_MAX_BYTES = 1 << 16
};

static struct baseline named(const struct execution *x, const char *engine)
{
	const char *written = json_text(json_get(x->command, "subject"), "value");
	int stem = (int)(strlen(written) - (text_ends(written, ".png") ? strlen(".png") : 0));
	char *name = xformat("%.*s%s%s.png", stem, written, *engine ? "." : "", engine);

	return (struct baseline){.name = name, .path = command_path(x, name), .claim = -1};
}

/* Engines draw differently, so each has a file of its own. Until it does, the plain one serves. */
struct baseline baseline_of(const struct execution *x)
{
	if (engine_is_primary(x->settings))
		return named(x, "");
	struct baseline own = named(x, engine_name(x->settings));
	struct baseline plain = named(x, "");
	bool borrows = !settings_flag(x->settings, SETTING_UPDATE_PICTURES) &&
		       !file_exists(own.path) && file_exists(plain.path);

	baseline_release(borrows ? &own : &plain);
	return borrows ? plain : own;
}

int baseline_hold(const struct execution *x, struct baseline *baseline, struct error *err)
{
	AUTO_FREE char *whole = path_normal(baseline->path);
	AUTO_FREE char *folder = path_join(json_text(x->stage->run, "dir"), ".pictures");
	AUTO_FREE char *path = xformat("%s/%016" PRIx64, folder, hash_text(whole));
	AUTO_BUF struct buf owner = {0};

	if (folder_make(folder, 0777, err) < 0)
		return -1;
	baseline->claim = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
	if (baseline->claim < 0 || flock(baseline->claim, LOCK_EX) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot lock '%s'", path);
	if (fd_read_all(baseline->claim, OWNER_MAX_BYTES, &owner, err) < 0)
		return -1;
	replace_string(&baseline->owner, owner.length ? owner.data : NULL);
	return 0;
}

void baseline_let_go(const struct execution *x, struct baseline *baseline, bool vouches)
{
	AUTO_FREE char *self = xformat("\"%s\" at line %d", json_text(x->test, "name"),
				       json_int(x->written, "line", 0));

	if (vouches && baseline->claim >= 0 && !baseline->owner)
		fd_write_all(baseline->claim, self, strlen(self));
	close_indirect(&baseline->claim);
}

void baseline_release(struct baseline *baseline)
{
	free(baseline->name);
	free(baseline->path);
	free(baseline->owner);
}
