#include "run/snapshot/album.h"

#include <inttypes.h>
#include <strings.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/results/result.h"
#include "core/secret/credentials.h"

enum {
	ASSET_MAX_BYTES = 1024 * 1024,
	PAGES_MAX_BYTES = 64 * 1024 * 1024, /* past this, only the failure is added */
};

cJSON *album_new(void)
{
	return json_build("{moments:[], pages:[], styles:{}, resources:{}}");
}

static cJSON *frame_tree(const cJSON *node)
{
	return json_get(json_get(json_get(node, "aite"), "frame"), "tree");
}

/* Most pages of an app have the same style sheets, which are most of their size. */
static void share_styles(cJSON *styles, cJSON *node)
{
	cJSON *attributes = json_get(node, "attributes");
	const char *text = json_string(attributes, "_cssText");
	AUTO_FREE char *key = text ? xformat("%016" PRIx64, hash_text(text)) : NULL;

	if (text) {
		json_set(styles, key,
			 cJSON_DetachItemFromObjectCaseSensitive(attributes, "_cssText"));
		json_set_string(node, "style", key);
	}
	if (frame_tree(node))
		share_styles(styles, frame_tree(node));
	JSON_EACH (child, json_get(node, "childNodes"))
		share_styles(styles, child);
}

/* No screenshot would show what a hidden field holds. */
static void hide_credentials(cJSON *node)
{
	cJSON *attributes = json_get(node, "attributes");

	if (*json_text(attributes, "value") &&
	    strcasecmp(json_text(attributes, "type"), "hidden") == 0 &&
	    credential_is_named(json_string(attributes, "name")))
		json_set_string(attributes, "value", MASK_STAND_IN);
	if (frame_tree(node))
		hide_credentials(frame_tree(node));
	JSON_EACH (child, json_get(node, "childNodes"))
		hide_credentials(child);
}

void album_add(cJSON *album, cJSON *moment, cJSON *page)
{
	AUTO_JSON cJSON *owned = moment;
	const cJSON *pages = json_get(album, "pages");
	size_t bytes = 0;

	JSON_EACH (kept, pages)
		bytes += strlen(kept->valuestring);
	if (bytes > PAGES_MAX_BYTES && !json_is(moment, "id", "failure"))
		return;
	share_styles(json_get(album, "styles"), json_get(page, "tree"));
	hide_credentials(json_get(page, "tree"));
	AUTO_FREE char *text = json_print(page);
	json_set_number(moment, "page", cJSON_GetArraySize(pages));
	json_append(album, "pages", cJSON_CreateString(text));
	json_append(album, "moments", json_steal(&owned));
}

/* The strings that a person reads in a row: texts, and what fields hold. */
struct words {
	struct buf joined;
	cJSON **pieces;
	size_t count;
};

static void add_piece(struct words *words, cJSON *piece)
{
	if (!cJSON_IsString(piece))
		return;
	if ((words->count & (words->count + 1)) == 0)
		words->pieces = xreallocarray(words->pieces, 2 * words->count + 2, sizeof(cJSON *));
	words->pieces[words->count++] = piece;
	buf_add_text(&words->joined, piece->valuestring);
}

static void mask_node(const struct mask *mask, cJSON *node, struct words *words)
{
	cJSON *facts = json_get(node, "aite");

	mask_json(mask, json_get(node, "attributes"));
	mask_json(mask, json_get(node, "textContent"));
	mask_json(mask, json_get(facts, "target"));
	mask_json(mask, json_get(json_get(facts, "frame"), "url"));
	add_piece(words, json_get(node, "textContent"));
	add_piece(words, json_get(json_get(node, "attributes"), "value"));
	if (frame_tree(node))
		mask_node(mask, frame_tree(node), words);
	JSON_EACH (child, json_get(node, "childNodes"))
		mask_node(mask, child, words);
}

static void drop_targets_that_quote(cJSON *node, const cJSON *parts)
{
	cJSON *facts = json_get(node, "aite");

	JSON_EACH (part, json_get(facts, "target") ? parts : NULL) {
		if (strstr(json_text(facts, "target"), part->valuestring))
			json_set(facts, "target", NULL);
	}
	if (frame_tree(node))
		drop_targets_that_quote(frame_tree(node), parts);
	JSON_EACH (child, json_get(node, "childNodes"))
		drop_targets_that_quote(child, parts);
}

/* `hidden` says of each of its bytes whether it belongs to a secret. */
static void hide_piece(cJSON *piece, const char *hidden, cJSON *parts)
{
	size_t length = strlen(piece->valuestring);
	const char *first = memchr(hidden, true, length);

	if (!first)
		return;
	size_t skipped = (size_t)(first - hidden);
	AUTO_FREE char *part =
		xstrndup(piece->valuestring + skipped, strnlen(first, length - skipped));
	AUTO_FREE char *collapsed = text_collapse(part);
	if (*collapsed)
		cJSON_AddItemToArray(parts, cJSON_CreateString(collapsed));
	replace_string(&piece->valuestring, MASK_STAND_IN);
}

/* A secret that is spread over several nodes is masked in none. Returns the parts of such ones. */
static cJSON *hide_split_secrets(const struct mask *mask, const struct words *words)
{
	const char *joined = buf_text(&words->joined);
	AUTO_JSON cJSON *found = cJSON_CreateArray();
	AUTO_FREE char *hidden = xcalloc(words->joined.length + 1, 1);
	cJSON *parts = cJSON_CreateArray();
	size_t start = 0;

	mask_find(mask, joined, found);
	JSON_EACH (secret, found) {
		for (const char *at = joined; (at = strstr(at, secret->valuestring)); at++)
			memset(hidden + (at - joined), true, strlen(secret->valuestring));
	}
	for (size_t i = 0; i < words->count; i++) {
		size_t length = strlen(words->pieces[i]->valuestring);

		hide_piece(words->pieces[i], hidden + start, parts);
		start += length;
	}
	return parts;
}

static void mask_page(const struct mask *mask, cJSON *printed)
{
	struct error unreadable;
	AUTO_JSON cJSON *page =
		json_parse(printed->valuestring, strlen(printed->valuestring), &unreadable);
	struct words words = {0};

	mask_json(mask, json_get(page, "url"));
	mask_node(mask, json_get(page, "tree"), &words);
	AUTO_JSON cJSON *parts = hide_split_secrets(mask, &words);
	drop_targets_that_quote(json_get(page, "tree"), parts);
	free(printed->valuestring);
	printed->valuestring = page ? json_print(page) : xstrdup("null");
	buf_release(&words.joined);
	free(words.pieces);
}

/* A style sheet or a drawing is text, and may hold a secret. */
static cJSON *masked_resource(const struct mask *mask, const cJSON *resource)
{
	const char *type = json_text(resource, "type");
	AUTO_FREE char *url = mask_text(mask, resource->string);
	AUTO_BUF struct buf bytes = {0};

	if (!text_starts(type, "text/") && !text_ends(type, "xml"))
		return json_build("{url:%s, type:%s, base64:%j}", url, type,
				  json_get(resource, "base64"));
	base64_decode(json_text(resource, "base64"), &bytes);
	AUTO_FREE char *text = text_from_bytes(buf_text(&bytes), bytes.length);
	AUTO_FREE char *masked = mask_text(mask, text);
	return json_build("{url:%s, type:%s, text:%s}", url, type, masked);
}

static void mask_album(cJSON *album, const struct mask *mask)
{
	cJSON *resources = cJSON_CreateArray();

	JSON_EACH (resource, json_get(album, "resources"))
		cJSON_AddItemToArray(resources, masked_resource(mask, resource));
	json_set(album, "resources", resources);
	JSON_EACH (moment, json_get(album, "moments"))
		mask_json(mask, json_get(moment, "source"));
	mask_json(mask, json_get(album, "styles"));
	JSON_EACH (page, mask_is_empty(mask) ? NULL : json_get(album, "pages"))
		mask_page(mask, page);
}

static int add_file(struct buf *out, const char *name, struct error *err)
{
	AUTO_FREE char *folder = path_installed("share/aite");
	AUTO_FREE char *path = path_join(folder, name);
	AUTO_BUF struct buf content = {0};

	if (file_read(path, ASSET_MAX_BYTES, &content, err) < 0)
		return -1;
	buf_add_text(out, buf_text(&content));
	return 0;
}

/* With no "<", nothing in it can end the element that holds it. */
static void add_data(struct buf *out, const cJSON *album)
{
	AUTO_FREE char *text = json_print(album);

	buf_add_text(out, "<script type=\"application/json\" id=\"album\">");
	for (const char *at = text; *at; at += *at == '<') {
		size_t length = strcspn(at, "<");

		buf_add(out, at, length);
		at += length;
		buf_add_text(out, *at ? "\\u003c" : "");
	}
	buf_add_text(out, "</script>\n");
}

static int add_script(struct buf *out, const char *name, const char *nonce, struct error *err)
{
	buf_format(out, "<script nonce=\"%s\">\n", nonce);
	int outcome = add_file(out, name, err);
	buf_add_text(out, "\n</script>\n");
	return outcome;
}

int album_write(cJSON *album, const cJSON *result, const struct mask *mask, const char *path,
		struct error *err)
{
	AUTO_FREE char *nonce = text_random(20);
	AUTO_FREE char *key = result_key(result);
	AUTO_BUF struct buf out = {0};

	mask_album(album, mask);
	json_set(album, "test",
		 json_build("{name:%s, key:%s, runid:%s}", json_text(result, "name"), key,
			    json_text(result, "runid")));
	buf_format(&out,
		   "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
		   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
		   "img-src data:; font-src data:; style-src 'unsafe-inline' data:; "
		   "script-src 'nonce-%s'; form-action 'none'; base-uri 'none'\">\n",
		   nonce);
	if (add_file(&out, "share/snapshot/viewer.html", err) < 0)
		return -1;
	add_data(&out, album);
	buf_add_text(&out,
		     "<!-- rrweb-snapshot: Copyright the rrweb contributors, MIT License -->\n");
	if (add_script(&out, ALBUM_LIBRARY, nonce, err) < 0 ||
	    add_script(&out, "share/snapshot/viewer.js", nonce, err) < 0)
		return -1;
	return file_write(path, out.data, out.length, 0666, err);
}
