#include "triage/report/lcov.h"

#include <sys/param.h>

#include "core/base/file.h"
#include "core/results/code.h"

enum {
	NO_CODE = -1
};

struct lcov_file {
	char *path;
	int *lines;
	size_t line_count;
	cJSON *functions; /* by "LINE NAME" */
};

struct share {
	int found;
	int hit;
};

static struct lcov_file *file_at(struct lcov *lcov, const char *path)
{
	size_t low = 0;

	for (size_t high = lcov->count; low < high;) {
		size_t middle = (low + high) / 2;
		int order = strcmp(lcov->files[middle].path, path);

		if (order == 0)
			return &lcov->files[middle];
		if (order < 0)
			low = middle + 1;
		else
			high = middle;
	}
	lcov->files = xreallocarray(lcov->files, lcov->count + 1, sizeof(*lcov->files));
	struct lcov_file *file = &lcov->files[low];
	memmove(file + 1, file, (lcov->count++ - low) * sizeof(*file));
	*file = (struct lcov_file){xstrdup(path), .functions = cJSON_CreateObject()};
	return file;
}

static void add_lines(struct lcov_file *file, const char *lines)
{
	size_t length = strlen(lines);

	if (length > file->line_count)
		file->lines = xreallocarray(file->lines, length, sizeof(int));
	for (size_t i = 0; i < length; i++) {
		if (i == file->line_count)
			file->lines[file->line_count++] = NO_CODE;
		if (lines[i] != LINE_WITHOUT_CODE)
			file->lines[i] = MAX(file->lines[i], 0) + (lines[i] == LINE_RUN);
	}
}

void lcov_add(struct lcov *lcov, const cJSON *result)
{
	const cJSON *files = json_get(json_get(result, "code_coverage"), "files");

	lcov->is_measured |= files != NULL;
	JSON_EACH (measured, cJSON_IsObject(files) ? files : NULL) {
		struct lcov_file *file = file_at(lcov, measured->string);
		const cJSON *functions = json_get(measured, "functions");

		add_lines(file, json_text(measured, "lines"));
		JSON_EACH (function, cJSON_IsObject(functions) ? functions : NULL)
			json_set_number(file->functions, function->string,
					json_int(file->functions, function->string, 0) +
						cJSON_IsTrue(function));
	}
}

/* A name must be its file's only one, and is ended by a comma. */
static void write_functions(struct buf *out, const struct lcov_file *file)
{
	AUTO_BUF struct buf counts = {0};
	struct share share = {0};

	JSON_EACH (function, file->functions) {
		char *rest;
		long line = strtol(function->string, &rest, 10);
		AUTO_FREE char *name = text_printable(rest + (*rest == ' '));

		for (char *comma = name; (comma = strchr(comma, ','));)
			*comma = ';';
		buf_format(out, "FN:%ld,%s:%ld\n", line, name, line);
		buf_format(&counts, "FNDA:%d,%s:%ld\n", function->valueint, name, line);
		share.found++;
		share.hit += function->valueint > 0;
	}
	buf_format(out, "%sFNF:%d\nFNH:%d\n", buf_text(&counts), share.found, share.hit);
}

static void count_lines(const struct lcov_file *file, struct share *share)
{
	for (size_t i = 0; i < file->line_count; i++) {
		share->found += file->lines[i] != NO_CODE;
		share->hit += file->lines[i] > 0;
	}
}

static void write_file(struct buf *out, const struct lcov_file *file)
{
	AUTO_FREE char *path = text_printable(file->path);
	struct share share = {0};

	buf_format(out, "TN:\nSF:%s\n", path);
	write_functions(out, file);
	for (size_t i = 0; i < file->line_count; i++) {
		if (file->lines[i] != NO_CODE)
			buf_format(out, "DA:%zu,%d\n", i + 1, file->lines[i]);
	}
	count_lines(file, &share);
	buf_format(out, "LF:%d\nLH:%d\nend_of_record\n", share.found, share.hit);
}

int lcov_write(const struct lcov *lcov, const char *folder, struct error *err)
{
	AUTO_FREE char *path = path_join(folder, LCOV_FILE);
	AUTO_BUF struct buf out = {0};

	for (size_t i = 0; i < lcov->count; i++)
		write_file(&out, &lcov->files[i]);
	return file_write(path, buf_text(&out), out.length, 0666, err);
}

char *lcov_summary(const struct lcov *lcov)
{
	struct share share = {0};

	for (size_t i = 0; i < lcov->count; i++)
		count_lines(&lcov->files[i], &share);
	if (!share.found)
		return xstrdup("no script that ran could be traced to a file of this project");
	return xformat("%.1f%% of %d lines in %zu file%s", 100.0 * share.hit / share.found,
		       share.found, lcov->count, lcov->count == 1 ? "" : "s");
}

void lcov_release(struct lcov *lcov)
{
	for (size_t i = 0; i < lcov->count; i++) {
		free(lcov->files[i].path);
		free(lcov->files[i].lines);
		cJSON_Delete(lcov->files[i].functions);
	}
	free(lcov->files);
}
