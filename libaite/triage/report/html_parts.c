#include "triage/report/html_parts.h"

#include "core/base/file.h"
#include "core/results/pictures.h"
#include "triage/report/html.h"

static void write_command_line(FILE *out, const cJSON *command)
{
	const char *status = json_text(command, "status");
	const char *style = text_has_word("failed skipped", status) ? status : "ran";
	int retries = json_int(command, "retries", 0);

	markup(out, "<li class=\"%s\"><span class=\"number\">%d</span><code>%s</code>", style,
	       json_int(command, "line", 0), json_text(command, "source"));
	if (json_string(command, "file"))
		markup(out, "<small>%s</small>", path_name(json_text(command, "file")));
	if (json_get(command, "repair"))
		fputs("<small>repaired</small>", out);
	if (retries > 0)
		markup(out, "<small>%d %s</small>", retries, retries == 1 ? "retry" : "retries");
	if (!text_equals(style, "ran"))
		markup(out, "<small class=\"state\">%s</small>",
		       text_equals(style, "failed") ? "failed" : "not run");
	fputs("</li>", out);
}

void html_step_lines(FILE *out, const cJSON *step)
{
	markup(out,
	       "<li class=\"step\"><span class=\"number\">%d</span><code>step \"%s\"</code></li>",
	       json_int(step, "line", 0), json_text(step, "name"));
	JSON_EACH (command, json_get(step, "commands"))
		write_command_line(out, command);
}

const char *html_picture_address(const struct page *page, const char *path)
{
	const char *ending = picture_ending(path);
	AUTO_FREE char *file = ending ? path_join(page->report->folder, ending) : NULL;

	return file && file_exists(file) ? ending : NULL;
}

void html_picture(const struct page *page, const char *shown, const char *full, const char *caption)
{
	const char *link = html_picture_address(page, full);
	const char *source = html_picture_address(page, shown);

	if (link)
		markup(page->out,
		       "<figure><a href=\"%u\"><img src=\"%u\" loading=\"lazy\" alt=\"%s\"></a>"
		       "<figcaption>%s <a href=\"%u\" tabindex=\"-1\">Full screenshot</a>"
		       "</figcaption></figure>",
		       link, source ? source : link, caption, caption, link);
}

void html_snapshot_link(const struct page *page, const cJSON *trace, const char *id,
			const char *words)
{
	const cJSON *snapshots = json_get(trace, "snapshots");
	const char *address = html_picture_address(page, json_string(snapshots, "path"));

	if (address && json_list_has(json_get(snapshots, "moments"), id))
		markup(page->out, "<a class=\"snapshot\" href=\"%u#%s\">%s</a>", address, id,
		       words);
}

void html_command(FILE *out, const char *label, const char *command)
{
	markup(out,
	       "<div class=\"command\"><span>%s</span><code>%s</code>"
	       "<button type=\"button\" class=\"copy\" aria-live=\"polite\">Copy</button></div>",
	       label, command);
}

void html_time(FILE *out, const char *timestamp)
{
	bool is_usual =
		strlen(timestamp) >= strlen("2031-03-04T05:06:07Z") && text_ends(timestamp, "Z");
	AUTO_FREE char *plain = is_usual ? xformat("%.10s %.5s UTC", timestamp, timestamp + 11)
					 : xstrdup(timestamp);

	markup(out, "<time datetime=\"%s\">%s</time>", timestamp, plain);
}

int html_asset(FILE *out, const char *name, struct error *err)
{
	enum {
		MAX_ASSET_BYTES = 1024 * 1024
	};
	AUTO_FREE char *relative = xformat("share/aite/share/report/%s", name);
	AUTO_FREE char *path = path_installed(relative);
	AUTO_BUF struct buf content = {0};

	if (file_read(path, MAX_ASSET_BYTES, &content, err) < 0)
		return -1;
	fputs(buf_text(&content), out);
	return 0;
}

int html_begin(FILE *out, const char *title, const char *nonce, struct error *err)
{
	markup(out,
	       "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
	       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	       "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
	       "img-src 'self' file: data:; style-src 'unsafe-inline'; script-src 'nonce-%s'; "
	       "form-action 'self'; base-uri 'none'\">\n"
	       "<link rel=\"icon\" href=\"data:,\"><title>%s · aite</title>\n<style>\n",
	       nonce, title);
	if (html_asset(out, "report.css", err) < 0)
		return -1;
	fputs("</style></head><body>\n", out);
	return 0;
}

char *html_timeline_name(const cJSON *result)
{
	AUTO_FREE char *key = result_key(result);
	bool has_moments = json_get(json_get(result, "failure"), "page");

	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			has_moments |= json_get(command, "page") != NULL;
	}
	return has_moments ? xformat(TIMELINE_PREFIX "%s.html", key) : NULL;
}
