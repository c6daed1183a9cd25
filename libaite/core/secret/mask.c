#include "core/secret/mask.h"

#include "core/base/encoding.h"
#include "core/base/text_set.h"
#include "core/secret/plain.h"

enum {
	/* Escapes inside escapes: JSON in a URL in an HTML attribute. */
	MAX_LAYERS = 3,
	/* Shorter runs of base64 or hexadecimal turn up in any text by chance. */
	MIN_ENCODED_LENGTH = 6,
	MIN_PIECE_LENGTH = 6,
	MIN_SKELETON_LENGTH = 8,
};

static void add_spelling(struct mask *mask, const char *spelling)
{
	AUTO_PLAIN struct plain given = {0};
	AUTO_PLAIN struct plain level = {0};

	buf_add_text(&given.text, spelling);
	plain_level(&given, &level);
	/* A page drops the spaces at the ends. */
	if (text_starts(level.text.data, " "))
		buf_drop_front(&level.text, 1);
	if (text_ends(level.text.data, " "))
		buf_truncate(&level.text, level.text.length - 1);
	const char *sought = level.text.length ? level.text.data : spelling;
	if (!text_equals(sought, " "))
		finder_add(&mask->spellings, sought);
}

static void add_base64_spelling(struct mask *mask, char *encoded)
{
	if (strlen(encoded) < MIN_ENCODED_LENGTH)
		return;
	add_spelling(mask, encoded);
	for (char *at = strpbrk(encoded, "+/"); at; at = strpbrk(at, "+/"))
		*at = *at == '+' ? '-' : '_';
	add_spelling(mask, encoded);
}

/* Inside longer base64 a secret starts 0, 1 or 2 bytes into a group, and shares its edges. */
static void add_base64_spellings(struct mask *mask, const char *secret)
{
	for (size_t offset = 0; offset < 3; offset++) {
		AUTO_FREE char *shifted = xformat("%*s%s", (int)offset, "", secret);
		AUTO_FREE char *encoded = base64_encode(shifted, strlen(shifted));
		AUTO_FREE char *inner = xstrndup(encoded, strlen(shifted) * 8 / 6);
		size_t first_own = (offset * 8 + 5) / 6;

		add_base64_spelling(mask, inner + first_own);
		add_base64_spelling(mask, encoded + first_own);
	}
}

static void add_hex_spelling(struct mask *mask, const char *secret)
{
	AUTO_BUF struct buf hex = {0};

	for (; *secret; secret++)
		buf_format(&hex, "%02x", (unsigned char)*secret);
	if (hex.length > MIN_ENCODED_LENGTH)
		add_spelling(mask, hex.data);
}

/* A server cuts a secret that was put into an address as it is, and may echo the pieces. */
static void add_query_pieces(struct mask *mask, const char *secret)
{
	for (size_t length; *secret; secret += length + (secret[length] != '\0')) {
		length = strcspn(secret, "&#");
		AUTO_FREE char *piece = xstrndup(secret, length);

		if (length >= MIN_PIECE_LENGTH)
			add_spelling(mask, piece);
	}
}

/* A page regroups a card's digits, and Chrome replaces what a file's name cannot hold. */
static void add_regrouped(struct mask *mask, const char *secret)
{
	AUTO_FREE char *as_file = xstrdup(secret);
	AUTO_PLAIN struct plain given = {0};
	AUTO_PLAIN struct plain level = {0};
	AUTO_PLAIN struct plain bare = {0};

	for (char *at = as_file; (at = strpbrk(at, "\"*/:<>?\\|~"));)
		*at = '_';
	if (as_file[strspn(as_file, "_")])
		add_spelling(mask, as_file);
	buf_add_text(&given.text, secret);
	plain_level(&given, &level);
	plain_skeleton(&level, &bare);
	if (bare.text.length >= MIN_SKELETON_LENGTH)
		finder_add(&mask->skeletons, bare.text.data);
}

void mask_add(struct mask *mask, const char *secret)
{
	AUTO_BUF struct buf quoted = {0};

	if (!secret || !*secret || !text_set_add(&mask->added, secret))
		return;
	if (!mask->secrets)
		mask->secrets = cJSON_CreateArray();
	cJSON_AddItemToArray(mask->secrets, cJSON_CreateString(secret));
	add_spelling(mask, secret);
	add_base64_spellings(mask, secret);
	add_hex_spelling(mask, secret);
	add_query_pieces(mask, secret);
	add_regrouped(mask, secret);
	/* As a token's claims hold it: escaped for JSON first, then base64. */
	json_quote(&quoted, secret);
	buf_truncate(&quoted, quoted.length - 1);
	if (!text_equals(quoted.data + 1, secret))
		add_base64_spellings(mask, quoted.data + 1);
}

bool mask_is_empty(const struct mask *mask)
{
	return !mask || (!mask->secrets && mask_is_empty(mask->wider));
}

cJSON *mask_list(const struct mask *mask)
{
	cJSON *list = mask->wider ? mask_list(mask->wider) : cJSON_CreateArray();

	JSON_EACH (secret, mask->secrets)
		cJSON_AddItemToArray(list, json_copy(secret));
	return list;
}

static void mark_matches(const struct finder *finder, const struct plain *plain, bool *hidden)
{
	for (size_t at = 0; !finder_is_empty(finder) && at < plain->text.length; at++) {
		size_t length = finder_match(finder, plain->text.data + at);

		if (length) {
			struct span span = plain_origin(plain, at, at + length);

			memset(hidden + span.start, true, span.end - span.start);
		}
	}
}

static void mark_layers(const struct mask *mask, const struct plain *plain, int layers,
			bool *hidden)
{
	struct plain level = {0};
	struct plain bare = {0};

	plain_level(plain, &level);
	for (const struct mask *each = mask; each; each = each->wider) {
		mark_matches(&each->spellings, &level, hidden);
		if (!bare.text.length && !finder_is_empty(&each->skeletons))
			plain_skeleton(&level, &bare);
		mark_matches(&each->skeletons, &bare, hidden);
	}
	plain_release(&bare);
	plain_release(&level);
	for (enum escaping escaping = 0; layers > 0 && escaping < ESCAPING_COUNT; escaping++) {
		AUTO_PLAIN struct plain inner = {0};

		if (plain_unescape(plain, escaping, &inner))
			mark_layers(mask, &inner, layers - 1, hidden);
	}
}

/* Everything is marked before anything is replaced, so that overlapping secrets both go whole. */
static bool *mark_secrets(const struct mask *mask, const char *text)
{
	AUTO_PLAIN struct plain plain = {0};
	bool *hidden = xcalloc(strlen(text) + 1, sizeof(bool));

	buf_add_text(&plain.text, text);
	for (const struct mask *each = mask; each; each = each->wider)
		mark_matches(&each->spellings, &plain, hidden);
	mark_layers(mask, &plain, MAX_LAYERS, hidden);
	return hidden;
}

char *mask_text_but(const struct mask *mask, const char *text, mask_excuse *excuse)
{
	struct buf out = {0};

	if (mask_is_empty(mask))
		return xstrdup(text);
	AUTO_FREE bool *hidden = mark_secrets(mask, text);
	for (size_t start = 0, end = 0; text[start]; start = end) {
		while (text[end] && hidden[end] == hidden[start])
			end++;
		if (!hidden[start] || (excuse && excuse(mask, text, start, end)))
			buf_add(&out, text + start, end - start);
		else
			buf_add_text(&out, MASK_STAND_IN);
	}
	return buf_detach(&out);
}

char *mask_text(const struct mask *mask, const char *text)
{
	return mask_text_but(mask, text, NULL);
}

void mask_find(const struct mask *mask, const char *text, cJSON *found)
{
	AUTO_FREE bool *hidden = mark_secrets(mask, text);

	for (size_t start = 0, at = 0; text[at]; at++) {
		if (!hidden[at])
			start = at + 1;
		if (!hidden[at] || hidden[at + 1])
			continue;
		AUTO_FREE char *spelling = xstrndup(text + start, at + 1 - start);
		if (!json_list_has(found, spelling))
			cJSON_AddItemToArray(found, cJSON_CreateString(spelling));
	}
}

void mask_json(const struct mask *mask, cJSON *value)
{
	if (mask_is_empty(mask))
		return;
	if (cJSON_IsString(value)) {
		AUTO_FREE char *masked = mask_text(mask, value->valuestring);

		cJSON_SetValuestring(value, masked);
	}
	JSON_EACH (item, value)
		mask_json(mask, item);
}

void mask_release(struct mask *mask)
{
	cJSON_Delete(mask->secrets);
	text_set_release(&mask->added);
	finder_release(&mask->spellings);
	finder_release(&mask->skeletons);
	*mask = (struct mask){0};
}
