#include "triage/report/html_parts.h"

#include "core/base/file.h"
#include "core/results/pictures.h"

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
