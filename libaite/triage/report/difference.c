#include "triage/report/difference.h"

#include <ctype.h>
#include <sys/param.h>

#include "triage/report/markup.h"

enum {
	/* The last token takes whatever is left, which bounds the table. */
	MAX_TOKENS = 300
};

struct tokens {
	const char *starts[MAX_TOKENS + 1]; /* each ends where the next starts */
	int count;
};

static bool is_word_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte & 0x80;
}

/* "49.90" is one token, so that a changed amount is marked whole. */
static const char *token_end(const char *at)
{
	if (!is_word_byte(*at))
		return at + 1;
	while (is_word_byte(*at) || ((*at == '.' || *at == ',') && isdigit((unsigned char)at[1])))
		at++;
	return at;
}

static void split(const char *text, struct tokens *tokens)
{
	for (tokens->count = 0; *text && tokens->count < MAX_TOKENS; text = token_end(text))
		tokens->starts[tokens->count++] = text;
	tokens->starts[tokens->count] = text + strlen(text);
}

static size_t length_of(const struct tokens *tokens, int index)
{
	return tokens->starts[index + 1] - tokens->starts[index];
}

static bool same_token(const struct tokens *a, int i, const struct tokens *b, int j)
{
	return length_of(a, i) == length_of(b, j) &&
	       memcmp(a->starts[i], b->starts[j], length_of(a, i)) == 0;
}

/* Flags the tokens of a that are in the longest sequence it has in common with b. */
static void find_shared(const struct tokens *a, const struct tokens *b, bool *shared)
{
	size_t row = (size_t)b->count + 1;
	AUTO_FREE uint16_t *longest = xcalloc(((size_t)a->count + 1) * row, sizeof(*longest));

	for (int i = a->count - 1; i >= 0; i--) {
		for (int j = b->count - 1; j >= 0; j--) {
			uint16_t *cell = &longest[i * row + j];

			*cell = same_token(a, i, b, j) ? cell[row + 1] + 1
						       : MAX(cell[row], cell[1]);
		}
	}
	for (int i = 0, j = 0; i < a->count && j < b->count;) {
		if (same_token(a, i, b, j)) {
			shared[i++] = true;
			j++;
		} else if (longest[(i + 1) * row + j] >= longest[i * row + j + 1]) {
			i++;
		} else {
			j++;
		}
	}
}

void difference_write(FILE *out, const char *text, const char *other)
{
	struct tokens own;
	struct tokens others;
	bool shared[MAX_TOKENS] = {0};
	bool marking = false;

	split(text, &own);
	split(other, &others);
	find_shared(&own, &others, shared);
	for (int i = 0; i < own.count; i++) {
		bool joins_marks =
			marking && *own.starts[i] == ' ' && i + 1 < own.count && !shared[i + 1];
		bool differs = !shared[i] || joins_marks;

		if (differs != marking)
			fputs(differs ? "<mark>" : "</mark>", out);
		marking = differs;
		markup_text(out, own.starts[i], length_of(&own, i));
	}
	if (marking)
		fputs("</mark>", out);
}
