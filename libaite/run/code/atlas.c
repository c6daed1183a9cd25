#include "run/code/atlas.h"

#include "core/base/encoding.h"
#include "core/base/url.h"
#include "core/web/http_client.h"
#include "run/outside/address.h"

struct atlas_page {
	struct atlas_page *next;
	char *hash;
	struct chart chart;
};

static void read_inline(const char *address, struct buf *text)
{
	const char *comma = text_find_or_end(address, ',');
	AUTO_FREE char *type = xstrndup(address, (size_t)(comma - address));
	const char *data = comma + (*comma != '\0');

	if (text_ends(type, ";base64")) {
		base64_decode(data, text);
		return;
	}
	AUTO_FREE char *decoded = url_decode(data, strlen(data));
	buf_add_text(text, decoded ? decoded : "");
}

/* A script cannot send aite anywhere but to where it came from. */
static void fetch(const struct code_load *load, const struct gateway *gateway, struct buf *text)
{
	AUTO_FREE char *url = address_join(load->url, load->map);
	AUTO_FREE char *origin = url ? http_origin(url) : NULL;
	AUTO_FREE char *own_origin = http_origin(load->url);
	AUTO_JSON cJSON *headers = cJSON_CreateArray();
	AUTO_ANSWER struct http_answer answer = {0};
	struct error no_map;

	if (!text_equals(origin, own_origin))
		return;
	JSON_EACH (header, gateway_headers(gateway, url)) {
		AUTO_FREE char *line = xformat("%s: %s", header->string, header->valuestring);

		cJSON_AddItemToArray(headers, cJSON_CreateString(line));
	}
	struct http_call call = {.url = url,
				 .headers = headers,
				 .proxy = gateway->proxy,
				 .trust = gateway->trust,
				 .insecure = gateway->insecure};
	if (http_send(&call, &answer, &no_map) == 0 && answer.status == 200)
		buf_add(text, buf_text(&answer.body), answer.body.length);
}

static cJSON *map_of(const struct code_load *load, const struct gateway *gateway)
{
	AUTO_BUF struct buf text = {0};
	struct error no_map;

	if (text_starts(load->map, "data:"))
		read_inline(load->map, &text);
	else if (load->map && gateway)
		fetch(load, gateway, &text);
	return json_parse(buf_text(&text), text.length, &no_map);
}

const struct chart *atlas_chart(struct atlas *atlas, const struct code_load *load,
				const struct gateway *gateway)
{
	struct atlas_page *page = atlas->pages;

	while (page && !text_equals(page->hash, load->hash))
		page = page->next;
	if (page || !load->text)
		return page ? &page->chart : NULL;
	AUTO_JSON cJSON *map = map_of(load, gateway);
	page = xcalloc(1, sizeof(*page));
	page->next = atlas->pages;
	page->hash = xstrdup(load->hash);
	atlas->pages = page;
	chart_draw(&page->chart, &atlas->repository, load->url, load->text, map);
	return &page->chart;
}

void atlas_release(struct atlas *atlas)
{
	while (atlas->pages) {
		struct atlas_page *page = atlas->pages;

		atlas->pages = page->next;
		chart_release(&page->chart);
		free(page->hash);
		free(page);
	}
	repository_release(&atlas->repository);
}
