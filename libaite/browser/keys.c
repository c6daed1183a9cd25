/* The keys of a US keyboard, as pages hear them. */
#include <ctype.h>
#include <strings.h>

#include "browser/input.h"
#include "browser/operations.h"
#include "core/base/nearest.h"

struct named_key {
	const char *name;
	int number;
	const char *alias;
	const char *text;
};

/* The modifiers come first, in the order of their bits. */
static const struct named_key named_keys[] = {
	{"Alt", 18, "Option", ""},
	{"Control", 17, "Ctrl", ""},
	{"Meta", 91, "Cmd", ""},
	{"Shift", 16, "", ""},
	{"Enter", 13, "Return", "\r"},
	{"Tab", 9, "", ""},
	{"Escape", 27, "Esc", ""},
	{"Backspace", 8, "", ""},
	{"Delete", 46, "Del", ""},
	{"Insert", 45, "", ""},
	{"Home", 36, "", ""},
	{"End", 35, "", ""},
	{"PageUp", 33, "", ""},
	{"PageDown", 34, "", ""},
	{"ArrowLeft", 37, "Left", ""},
	{"ArrowUp", 38, "Up", ""},
	{"ArrowRight", 39, "Right", ""},
	{"ArrowDown", 40, "Down", ""},
	{"Space", 32, "", " "},
	{"ContextMenu", 93, "", ""},
	{"CapsLock", 20, "", ""},
};

enum {
	MODIFIER_COUNT = 4,
	F1_NUMBER = 112,
};

static const struct {
	char plain;
	char shifted;
	const char *code;
	int number;
} punctuation[] = {
	{';', ':', "Semicolon", 186},  {'=', '+', "Equal", 187},
	{',', '<', "Comma", 188},      {'-', '_', "Minus", 189},
	{'.', '>', "Period", 190},     {'/', '?', "Slash", 191},
	{'`', '~', "Backquote", 192},  {'[', '{', "BracketLeft", 219},
	{'\\', '|', "Backslash", 220}, {']', '}', "BracketRight", 221},
	{'\'', '"', "Quote", 222},
};

static struct key key_from_name(const struct named_key *named)
{
	struct key key = {.number = named->number};
	bool is_modifier = named < named_keys + MODIFIER_COUNT;

	snprintf(key.key, sizeof(key.key), "%s", *named->text == ' ' ? " " : named->name);
	snprintf(key.code, sizeof(key.code), "%s%s", named->name, is_modifier ? "Left" : "");
	snprintf(key.text, sizeof(key.text), "%s", named->text);
	return key;
}

static const struct named_key *find_named(const char *name)
{
	for (size_t i = 0; *name && i < COUNT_OF(named_keys); i++) {
		if (!strcasecmp(name, named_keys[i].name) || !strcasecmp(name, named_keys[i].alias))
			return &named_keys[i];
	}
	return NULL;
}

static void place_on_keyboard(struct key *key, char character)
{
	static const char above_digits[] = ")!@#$%^&*(";
	const char *above = strchr(above_digits, character);

	if (isalpha((unsigned char)character)) {
		key->number = toupper(character);
		key->shifted = key->number == character;
		snprintf(key->code, sizeof(key->code), "Key%c", key->number);
	} else if (above || isdigit((unsigned char)character)) {
		key->number = above ? '0' + (int)(above - above_digits) : character;
		key->shifted = above != NULL;
		snprintf(key->code, sizeof(key->code), "Digit%c", key->number);
	}
	for (size_t i = 0; i < COUNT_OF(punctuation); i++) {
		if (character != punctuation[i].plain && character != punctuation[i].shifted)
			continue;
		key->number = punctuation[i].number;
		key->shifted = character == punctuation[i].shifted;
		snprintf(key->code, sizeof(key->code), "%s", punctuation[i].code);
	}
}

/* Moves the cursor past the character. */
static struct key key_from_character(const char **cursor)
{
	const char *start = *cursor;
	int32_t character = text_next(cursor);
	struct key key = {0};

	if (character == '\n' || character == ' ')
		return key_from_name(find_named(character == ' ' ? "Space" : "Enter"));
	memcpy(key.key, start, (size_t)(*cursor - start));
	memcpy(key.text, start, (size_t)(*cursor - start));
	if (character < 128)
		place_on_keyboard(&key, (char)character);
	return key;
}

static int unknown_key(const char *name, size_t among, struct error *err)
{
	struct nearest nearest = {.word = name};

	for (size_t i = 0; i < among; i++)
		nearest_offer(&nearest, named_keys[i].name);
	err->code = "E003";
	if (nearest.best)
		return error_set(err, EXIT_INVALID, "unknown key '%s': did you mean '%s'?", name,
				 nearest.best);
	return error_set(err, EXIT_INVALID, "unknown key '%s'", name);
}

static int key_parse(const char *name, struct key *key, struct error *err)
{
	const struct named_key *named = find_named(name);
	char *end = NULL;
	long function = toupper((unsigned char)*name) == 'F' ? strtol(name + 1, &end, 10) : 0;
	const char *cursor = name;

	if (named) {
		*key = key_from_name(named);
	} else if (function >= 1 && function <= 24 && !*end) {
		*key = (struct key){.number = F1_NUMBER + (int)function - 1};
		snprintf(key->key, sizeof(key->key), "F%d", (int)function);
		snprintf(key->code, sizeof(key->code), "F%d", (int)function);
	} else {
		*key = *name ? key_from_character(&cursor) : (struct key){0};
		if (*cursor || !*name)
			return unknown_key(name, COUNT_OF(named_keys), err);
	}
	return 0;
}

static int modifiers_parse(const char *text, int *modifiers, struct error *err)
{
	for (*modifiers = 0; *text; text += *text == '+') {
		AUTO_FREE char *name = xstrndup(text, strcspn(text, "+"));
		const struct named_key *named = find_named(name);

		if (!named || named >= named_keys + MODIFIER_COUNT)
			return unknown_key(name, MODIFIER_COUNT, err);
		*modifiers |= 1 << (named - named_keys);
		text += strlen(name);
	}
	return 0;
}

int modifiers_in(const char *text)
{
	struct error unknown;
	int modifiers;

	modifiers_parse(text, &modifiers, &unknown);
	return modifiers;
}

static int chord_parse(const char *chord, int *modifiers, struct key *key, struct error *err)
{
	/* The key itself may be a plus. */
	const char *plus = *chord ? text_last_byte(chord, '+', strlen(chord) - 1) : NULL;
	AUTO_FREE char *held = xstrndup(chord, plus ? (size_t)(plus - chord) : 0);

	if (modifiers_parse(held, modifiers, err) < 0 ||
	    key_parse(plus ? plus + 1 : chord, key, err) < 0)
		return -1;
	if (!text_starts(key->code, "Key") || !*modifiers)
		return 0;
	/* Control+A means the A key, not a capital letter. */
	key->shifted = (*modifiers & MODIFIER_SHIFT) != 0;
	key->key[0] = (char)(key->shifted ? key->number : tolower(key->number));
	key->text[0] = key->key[0];
	return 0;
}

void input_hold(struct input *input, int modifiers)
{
	for (int i = 0; i < MODIFIER_COUNT; i++) {
		struct key key = key_from_name(&named_keys[i]);
		int bit = 1 << i;

		if ((input->modifiers & bit) == (modifiers & bit))
			continue;
		input->modifiers ^= bit;
		input->browser->can->use_key(input, &key, (modifiers & bit) != 0);
	}
}

/* The modifier that this key is, if it is one. */
static int modifier_of(const struct key *key)
{
	const struct named_key *named = find_named(key->key);

	return named && named < named_keys + MODIFIER_COUNT ? 1 << (named - named_keys) : 0;
}

/* Pages follow the modifiers by their own events, so each one that goes down comes up. */
static void strike(struct input *input, const struct key *key, int modifiers)
{
	input_hold(input, modifiers | (key->shifted ? MODIFIER_SHIFT : 0));
	if (modifier_of(key)) {
		input_hold(input, modifiers | modifier_of(key));
		input_hold(input, modifiers);
	} else {
		input->browser->can->use_key(input, key, true);
		input->browser->can->use_key(input, key, false);
	}
	input_hold(input, 0);
}

int chord_check(const char *chord, struct error *err)
{
	struct key key;
	int modifiers;

	return chord_parse(chord, &modifiers, &key, err);
}

void input_chord(struct input *input, const char *chord)
{
	struct error unknown;
	struct key key;
	int modifiers;

	if (chord_parse(chord, &modifiers, &key, &unknown) == 0)
		strike(input, &key, modifiers);
}

void input_keys(struct input *input, const char *text)
{
	while (*text) {
		struct key key = key_from_character(&text);

		/* The Tab key would move the focus. */
		if (key.text[0] == '\t')
			input_text(input, key.text);
		else
			strike(input, &key, 0);
	}
}
