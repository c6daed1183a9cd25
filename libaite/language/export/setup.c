/* A test's header, as the options of its Flow. */
#include "language/export/writer.h"
#include "language/script/grammar.h"

struct size {
	int width;
	int height;
};

static struct size usual_size(const cJSON *test)
{
	const char *device = json_text(json_get(test, "surroundings"), "device");

	if (text_equals(device, "phone"))
		return (struct size){390, 844};
	return text_equals(device, "tablet") ? (struct size){820, 1180} : (struct size){1280, 720};
}

bool test_uses(const cJSON *test, const char *word)
{
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_is(command, "verb", word) ||
			    json_is(json_get(command, "subject"), "kind", word))
				return true;
		}
	}
	return false;
}

static void write_json_property(struct writer *writer, const char *name, const cJSON *value)
{
	AUTO_FREE char *text = value ? json_print(value) : NULL;

	if (!text)
		return;
	write_property(writer, name);
	write_code(writer, text);
}

static void write_device(struct writer *writer, const char *device)
{
	bool is_phone = text_equals(device, "phone");

	if (!device)
		return;
	write_property(writer, "userAgent");
	write_import(writer, "devices");
	buf_format(&writer->out,
		   "[\"%s\"].userAgent, deviceScaleFactor: %d, isMobile: true, hasTouch: true",
		   is_phone ? "Pixel 7" : "Galaxy Tab S4", is_phone ? 3 : 2);
}

static void write_permissions(struct writer *writer, const cJSON *surroundings)
{
	AUTO_JSON cJSON *allowed = cJSON_CreateArray();

	JSON_EACH (name, json_get(surroundings, "allow"))
		cJSON_AddItemToArray(allowed, json_copy(name));
	if (json_get(surroundings, "location"))
		cJSON_AddItemToArray(allowed, cJSON_CreateString("geolocation"));
	write_json_property(writer, "permissions", json_first(allowed) ? allowed : NULL);
}

char *use_text(const cJSON *test, cJSON *imports)
{
	const cJSON *surroundings = json_get(test, "surroundings");
	struct writer writer = {.test = test, .command = test, .imports = imports};

	write_code(&writer, "{");
	write_device(&writer, json_string(surroundings, "device"));
	write_json_property(&writer, "colorScheme", json_get(surroundings, "theme"));
	write_json_property(&writer, "locale", json_get(surroundings, "locale"));
	write_json_property(&writer, "timezoneId", json_get(surroundings, "zone"));
	write_json_property(&writer, "geolocation", json_get(surroundings, "location"));
	write_permissions(&writer, surroundings);
	AUTO_FREE char *opened = buf_detach(&writer.out);
	return text_equals(opened, "{") ? NULL : xformat("%s }", opened);
}

/* Playwright can move only a clock that it has had from the start. */
static void write_surroundings(struct writer *writer)
{
	const cJSON *surroundings = json_get(writer->test, "surroundings");
	const char *clock = json_string(surroundings, "clock");
	AUTO_FREE char *use = use_text(writer->test, writer->imports);

	if (use) {
		write_property(writer, "use");
		write_code(writer, writer->shares_use ? "surroundings" : use);
	}
	write_text_property(writer, "cpu", json_string(surroundings, "cpu"));
	write_text_property(writer, "clock",
			    !clock && test_uses(writer->test, "clock") ? "now" : clock);
}

void write_setup(struct writer *writer)
{
	const cJSON *test = writer->test;
	const cJSON *viewport = json_get(test, "viewport");
	struct size usual = usual_size(test);
	struct buf *out = &writer->out;

	buf_add_text(out, "  const flow = new Flow(");
	if (json_string(test, "base")) {
		buf_add_text(out, "{ ...fixtures, baseURL: fixtures.baseURL ?? ");
		write_string(out, json_text(test, "base"));
	}
	buf_add_text(out, json_string(test, "base") ? " }" : "fixtures");
	buf_format(out,
		   ", { timeout: %d, viewport: { width: %d, "
		   "height: %d }%s",
		   json_int(test, "timeout", GRAMMAR_DEFAULT_TIMEOUT_MS),
		   json_int(viewport, "width", usual.width),
		   json_int(viewport, "height", usual.height),
		   json_bool(test, "passkey") ? ", passkey: true" : "");
	if (json_string(test, "session")) {
		buf_add_text(out, ", session: ");
		write_value(writer, json_text(test, "session"), NULL);
	}
	if (test_uses(test, "back"))
		buf_add_text(out, ", history: true");
	write_surroundings(writer);
	write_json_property(writer, "background", json_get(test, "background"));
	buf_add_text(out, " });\n");
}
