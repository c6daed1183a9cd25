/* Sets a project up. It adds to what is there, and replaces nothing. */
#include <fcntl.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/settings/config.h"
#include "core/settings/program.h"

enum {
	MAX_BYTES = 4 * 1024 * 1024
};

static int create(const char *path, const char *text, struct error *err)
{
	if (file_exists(path)) {
		printf("kept     %s\n", path);
		return 0;
	}
	if (file_create(path, text, strlen(text), 0644, err) < 0)
		return -1;
	printf("created  %s\n", path);
	return 0;
}

static int read_template(const char *name, struct buf *text, struct error *err)
{
	AUTO_FREE char *folder = path_installed("share/aite/share/init");
	AUTO_FREE char *source = path_join(folder, name);

	return file_read(source, MAX_BYTES, text, err);
}

static int create_from(const char *template, const char *path, struct error *err)
{
	AUTO_BUF struct buf text = {0};

	if (read_template(template, &text, err) < 0)
		return -1;
	return create(path, buf_text(&text), err);
}

/* "" when it is not known. It goes into a file that others read, inside an expression's quotes. */
static char *repository_of_aite(const struct settings *settings, struct error *err)
{
	const char *given = settings_text(settings, SETTING_REPOSITORY);
	AUTO_BUF struct buf origin = {0};

	if (!given && read_template("origin", &origin, err) < 0)
		return NULL;
	AUTO_FREE char *url = text_collapse(given ? given : buf_text(&origin));
	if (!given && !*url)
		return xstrdup("");
	if (text_starts(url, "https://") && !strpbrk(url, " '\"{}@"))
		return xstrdup(url);
	error_set(err, EXIT_INVALID, "--repository: wanted a plain https:// address, with no user");
	return NULL;
}

static int create_workflow(const char *repository, struct error *err)
{
	static const char mark[] = "@REPOSITORY@";
	static const char path[] = ".github/workflows/aite.yml";
	AUTO_BUF struct buf template = {0};
	bool is_new = !file_exists(path);

	if (read_template("github.yml", &template, err) < 0)
		return -1;
	const char *start = buf_text(&template);
	const char *at = strstr(start, mark);
	AUTO_FREE char *text =
		at ? xformat("%.*s%s%s", (int)(at - start), start, repository, at + strlen(mark))
		   : xstrdup(start);
	if (create(path, text, err) < 0)
		return -1;
	if (is_new && !*repository)
		puts("         give it the git URL of aite, between the quotes of "
		     "REPOSITORY_OF_AITE");
	if (!is_new)
		puts("         it is as it was: set REPOSITORY_OF_AITE there, or delete it and run "
		     "this again");
	return 0;
}

static int create_config(const char *base_url, struct error *err)
{
	AUTO_JSON cJSON *config = json_build("{version:%d, results:'results'}", CONFIG_VERSION);

	json_set_string(config, "base-url", base_url);
	AUTO_FREE char *text = json_print_indented(config);
	return create("aite.config.json", text, err);
}

static int create_first_script(const char *base_url, struct error *err)
{
	if (base_url)
		return create_from("front-page.aite", "scripts/app/first.aite", err);
	if (create_from("first.aite", "scripts/app/first.aite", err) < 0)
		return -1;
	return create_from("first.html", "scripts/app/first.html", err);
}

static bool has_line(const char *text, const char *line)
{
	for (const char *at = text; (at = strstr(at, line)); at++) {
		if ((at == text || at[-1] == '\n') && strchr("\r\n", at[strlen(line)]))
			return true;
	}
	return false;
}

static int add_line(const char *path, const char *line, struct error *err)
{
	AUTO_BUF struct buf text = {0};

	if (file_exists(path) && file_read(path, MAX_BYTES, &text, err) < 0)
		return -1;
	const char *old = buf_text(&text);
	if (has_line(old, line))
		return 0;
	const char *end = strstr(old, "\r\n") ? "\r\n" : "\n";
	AUTO_FREE char *more =
		xformat("%s%s%s", *old && !text_ends(old, "\n") ? end : "", line, end);
	AUTO_CLOSE int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
	if (fd < 0 || fd_write_all(fd, more, strlen(more)) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot add to '%s'", path);
	printf("added    %s to %s\n", line, path);
	return 0;
}

/* A project's own Makefile may be generated, so it is left for its owner to edit. */
static int create_make_targets(struct error *err)
{
	if (create_from("aite.mk", "aite.mk", err) < 0)
		return -1;
	if (!file_exists("Makefile") && !file_exists("makefile") && !file_exists("GNUmakefile"))
		return create("Makefile", "include aite.mk\n", err);
	puts("kept     the Makefile: it needs the line 'include aite.mk' to have the targets");
	return 0;
}

static int init(const struct settings *settings, struct error *err)
{
	const char *base_url = settings_text(settings, SETTING_BASE_URL);

	if (base_url && !text_starts(base_url, "http://") && !text_starts(base_url, "https://"))
		return error_set(err, EXIT_INVALID,
				 "--base-url: wanted http:// or https:// before '%s'", base_url);
	bool for_github = settings_flag(settings, SETTING_GITHUB);
	AUTO_FREE char *repository = for_github ? repository_of_aite(settings, err) : NULL;
	if (for_github && !repository)
		return -1;
	if (create_config(base_url, err) < 0 || create_first_script(base_url, err) < 0 ||
	    add_line(".gitignore", "/results/", err) < 0 ||
	    add_line(".gitignore", ".readiness.json", err) < 0 || create_make_targets(err) < 0)
		return -1;
	if (settings_flag(settings, SETTING_GITLAB_CI) &&
	    create_from("gitlab-ci.yml", "aite.gitlab-ci.yml", err) < 0)
		return -1;
	if (for_github && create_workflow(repository, err) < 0)
		return -1;
	puts(for_github || settings_flag(settings, SETTING_GITLAB_CI)
		     ? "\nNext: follow the comment at the top of the CI file, and commit it"
		     : "\nNext: aite run scripts");
	return EXIT_PASSED;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-init",
		.summary = "Write a config, a first script, ignore rules and make targets here.",
		.details = "No file is replaced, so it is safe to run again.",
		.run = init,
	};

	return program_main(&program, argc, argv);
}
