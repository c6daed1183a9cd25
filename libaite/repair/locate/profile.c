#include "repair/locate/profile.h"

const char *descriptor_caption(const cJSON *descriptor)
{
	static const char *const fields[] = {"label", "text", "placeholder", "alt"};

	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		const char *caption = json_text(descriptor, fields[i]);

		if (*caption)
			return caption;
	}
	return "";
}

static void read_path(struct path *path, const char *xpath)
{
	const char *end = xpath + strlen(xpath);

	while (end > xpath && path->depth < PATH_STEPS_MAX) {
		const char *slash = text_last_byte(xpath, '/', (size_t)(end - xpath));
		const char *step = slash ? slash + 1 : xpath;

		path->steps[path->depth++] = hash_bytes(step, (size_t)(end - step));
		end = slash ? slash : xpath;
	}
}

static void read_address(struct profile *profile, const char *href)
{
	const char *scheme_end = strstr(href, "://");
	bool has_host = scheme_end && scheme_end < href + strcspn(href, "/?#");
	const char *start = has_host ? scheme_end + 3 : href;

	if (text_starts(href, "javascript:") || text_equals(href, "#"))
		return;
	if (text_starts(start, "www."))
		start += 4;
	size_t length = strcspn(start, "?");
	while (length > 1 && strchr("/#", start[length - 1]))
		length--;
	if (length > 0)
		profile->address = hash_bytes(start, length);
	AUTO_FREE char *address = xstrndup(start, length);
	const char *path = has_host ? strchr(address, '/') : address;
	words_add_code(&profile->address_words, path ? path : address);
}

static void read_words(struct profile *profile, const cJSON *descriptor)
{
	const char *caption = descriptor_caption(descriptor);

	words_add_prose(&profile->caption, caption);
	words_add_trigrams(&profile->trigrams, caption);
	words_add_prose(&profile->alt, json_text(descriptor, "alt"));
	words_add_prose(&profile->placeholder, json_text(descriptor, "placeholder"));
	words_add_prose(&profile->section, json_text(descriptor, "section"));
	words_add_prose(&profile->record, json_text(descriptor, "record"));
	words_add_prose(&profile->neighbors, json_text(descriptor, "neighbor_text"));
	words_add_code(&profile->id_words, profile->id);
	words_add_code(&profile->id_words, profile->name);
	words_add_code(&profile->id_words, profile->testid);
	words_add_code(&profile->class_words, profile->class);
	read_address(profile, json_text(descriptor, "href"));

	words_add_all(&profile->vocabulary, &profile->id_words);
	words_add_all(&profile->vocabulary, &profile->address_words);
	words_add_all(&profile->vocabulary, &profile->caption);
	words_add_all(&profile->vocabulary, &profile->class_words);
}

void profile_read(struct profile *profile, const cJSON *descriptor)
{
	*profile = (struct profile){
		.tag = json_text(descriptor, "tag"),
		.id = json_text(descriptor, "id"),
		.name = json_text(descriptor, "name"),
		.class = json_text(descriptor, "class"),
		.testid = json_text(descriptor, "testid"),
		.role = json_text(descriptor, "role"),
		.type = json_text(descriptor, "type"),
		.data = json_text(descriptor, "data"),
		.xpath = json_text(descriptor, "xpath"),
		.idxpath = json_text(descriptor, "idxpath"),
		.is_button = json_bool(descriptor, "is_button"),
		.is_sole = json_bool(descriptor, "sole"),
		.icon = json_text(descriptor, "icon"),
		.x = json_number(descriptor, "x", 0),
		.y = json_number(descriptor, "y", 0),
		.width = json_number(descriptor, "width", 0),
		.height = json_number(descriptor, "height", 0),
	};
	profile->has_box = profile->width > 0 && profile->height > 0;
	read_words(profile, descriptor);
	read_path(&profile->path, profile->xpath);
}

static bool lies_inside(const cJSON *inner, const cJSON *outer)
{
	const char *path = json_text(inner, "xpath");
	const char *outer_path = json_text(outer, "xpath");

	return *outer_path && text_starts(path, outer_path) && path[strlen(outer_path)] == '/' &&
	       text_equals(json_text(inner, "frame"), json_text(outer, "frame"));
}

bool descriptors_overlap(const cJSON *a, const cJSON *b)
{
	return lies_inside(a, b) || lies_inside(b, a);
}

char *descriptor_phrase(const cJSON *descriptor)
{
	struct buf out = {0};
	const char *role = json_text(descriptor, "role");
	const char *tag = json_text(descriptor, "tag");
	AUTO_FREE char *caption = text_shorten(descriptor_caption(descriptor), 80);

	buf_add_text(&out, *role ? role : *tag ? tag : "element");
	if (*caption)
		buf_format(&out, " \"%s\"", caption);
	if (*json_text(descriptor, "testid"))
		buf_format(&out, " (test id %s)", json_text(descriptor, "testid"));
	else if (*json_text(descriptor, "id"))
		buf_format(&out, " (#%s)", json_text(descriptor, "id"));
	return buf_detach(&out);
}
