#include "core/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/encoding.h"
#include "core/base/hash.h"
#include "core/base/platform.h"

int fd_read_all(int fd, size_t limit, struct buf *out, struct error *err)
{
	size_t start = out->length;

	for (ssize_t got = 1; got != 0;) {
		got = buf_read(out, fd);
		if (got < 0 && errno != EINTR)
			return error_set(err, EXIT_INVALID, "%s", strerror(errno));
		if (out->length - start > limit) {
			error_set(err, EXIT_INVALID, "it is over the limit of %zu bytes", limit);
			err->code = "E007";
			return -1;
		}
	}
	return 0;
}

int file_read(const char *path, size_t limit, struct buf *out, struct error *err)
{
	AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return error_system(err, EXIT_INVALID, "cannot read '%s'", path);
	if (fd_read_all(fd, limit, out, err) < 0)
		return error_prefix(err, "cannot read '%s'", path);
	return 0;
}

cJSON *file_read_json(const char *path, size_t limit, struct error *err)
{
	AUTO_BUF struct buf content = {0};
	cJSON *value = NULL;

	if (file_read(path, limit, &content, err) < 0)
		return NULL;
	if (encoding_to_utf8(&content, err) == 0)
		value = json_parse(buf_text(&content), content.length, err);
	if (!value)
		error_prefix(err, "%s", path);
	return value;
}

int fd_write_all(int fd, const void *bytes, size_t length)
{
	for (size_t done = 0; done < length;) {
		ssize_t written = write(fd, (const char *)bytes + done, length - done);

		if (written < 0 && errno != EINTR)
			return -1;
		if (written > 0)
			done += written;
	}
	return 0;
}

/* Writes a draft beside path, then lets rename(2) or link(2) put it in place. */
static int write_by(int (*place)(const char *, const char *), const char *path, const void *bytes,
		    size_t length, mode_t mode, struct error *err)
{
	AUTO_FREE char *folder = path_folder(path);
	AUTO_FREE char *unique = text_random(10);
	AUTO_FREE char *draft = xformat("%s/.aite-%s.tmp", folder, unique);
	int outcome = 0;

	if (folder_make(folder, 0777, err) < 0)
		return -1;
	AUTO_CLOSE int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	if (fd < 0 || fd_write_all(fd, bytes, length) < 0 || place(draft, path) < 0)
		outcome = error_system(err, errno == EEXIST ? EXIT_INVALID : EXIT_OUTSIDE,
				       "cannot write '%s'", path);
	unlink(draft);
	return outcome;
}

int file_write(const char *path, const void *bytes, size_t length, mode_t mode, struct error *err)
{
	return write_by(rename, path, bytes, length, mode, err);
}

int file_create(const char *path, const void *bytes, size_t length, mode_t mode, struct error *err)
{
	return write_by(link, path, bytes, length, mode, err);
}

int file_write_json(const char *path, const cJSON *value, mode_t mode, struct error *err)
{
	AUTO_FREE char *text = json_print_indented(value);

	return file_write(path, text, strlen(text), mode, err);
}

bool file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool folder_exists(const char *path)
{
	struct stat info;

	return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

int folder_make(const char *path, mode_t mode, struct error *err)
{
	if (folder_exists(path))
		return 0;
	AUTO_FREE char *parent = path_folder(path);
	if (!text_equals(parent, path) && !file_exists(parent) &&
	    folder_make(parent, mode, err) < 0)
		return -1;
	/* Another run may be making the same folder. */
	if (mkdir(path, mode) < 0 && !(errno == EEXIST && folder_exists(path)))
		return error_system(err, EXIT_OUTSIDE, "cannot make the folder '%s'", path);
	return 0;
}

char *folder_make_unique(const char *parent, const char *prefix, struct error *err)
{
	AUTO_FREE char *pattern = xformat("%s/%sXXXXXX", parent, prefix);

	if (mkdtemp(pattern))
		return path_absolute(pattern);
	error_system(err, EXIT_OUTSIDE, "cannot make the folder '%s'", pattern);
	return NULL;
}

static const char *temporary_root(void)
{
	const char *root = getenv("TMPDIR");

	return root && *root ? root : "/tmp";
}

char *folder_make_temporary(const char *prefix, struct error *err)
{
	return folder_make_unique(temporary_root(), prefix, err);
}

int file_open_temporary(struct error *err)
{
	AUTO_FREE char *pattern = path_join(temporary_root(), "aiteXXXXXX");
	int fd = mkostemp(pattern, O_CLOEXEC);

	if (fd < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot make a file in '%s'",
				    temporary_root());
	unlink(pattern);
	return fd;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
	(void)info;
	(void)kind;
	(void)walk;
	remove(path);
	return 0;
}

bool folder_remove(const char *path)
{
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	return !file_exists(path);
}

char *path_join(const char *folder, const char *name)
{
	if (name[0] == '/' || !*folder || text_equals(folder, "."))
		return xstrdup(name);
	return xformat("%s%s%s", folder, text_ends(folder, "/") ? "" : "/", name);
}

char *path_folder(const char *path)
{
	AUTO_FREE char *copy = xstrdup(path);

	return xstrdup(dirname(copy));
}

const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

char *path_absolute(const char *path)
{
	AUTO_FREE char *here = getcwd(NULL, 0);

	return path_join(here ? here : "", path);
}

char *path_installed(const char *relative)
{
	AUTO_FREE char *program = platform_own_path();
	AUTO_FREE char *bin = path_folder(program ? program : ".");
	AUTO_FREE char *root = path_folder(bin);

	return path_join(root, relative);
}

char *file_stamp(const char *path)
{
	struct stat info;

	if (stat(path, &info) < 0)
		return xstrdup("");
	struct timespec saved = platform_modified(&info);
	return xformat("%lld.%ld %lld %llu", (long long)saved.tv_sec, saved.tv_nsec,
		       (long long)info.st_size, (unsigned long long)info.st_ino);
}

char *path_safe_name(const char *text)
{
	enum {
		MAX_NAME_BYTES = 100
	};
	static const char safe[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
	size_t length = strlen(text);

	if (length && length <= MAX_NAME_BYTES && text[0] != '.' && strspn(text, safe) == length)
		return xstrdup(text);
	return xformat("%016llx", (unsigned long long)hash_text(text));
}
